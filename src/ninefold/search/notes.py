"""What a depth-first search tells whoever is watching it."""

from collections.abc import Sequence
from typing import Any, Protocol

from ninefold.core.position import Position
from ninefold.search.transpositions import Entry


class Notes(Protocol):
    def enter(self, move: Any, position: Position, alpha: float, beta: float) -> None:
        """The search played a move and is now at this position."""

    def cut_off(self, moves: Sequence[Any]) -> None:
        """The search will try no more of these moves."""

    def leave(self, value: float) -> float:
        """The search goes back up with this value."""

    def recall(self, entry: Entry) -> float:
        """The search goes back up with a value from the table."""

    def bookmark(self) -> Any:
        """Something by which `recall` can find the current position's search again."""
