"""A player's move, with what it saw."""

import math
import reprlib
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from ninefold._words import counted
from ninefold.game.plain import is_large, is_tiny, narrowed
from ninefold.rules import Position, move_name
from ninefold.search import Score, Search, SearchTooLargeError, alphabeta

_SHOWN_DEPTH = 4
_SHOWN_NODES = 60_000
_SHOWN_NODES_ON_LARGE_BOARDS = 6_000


@dataclass(frozen=True)
class Decision:
    """What a player chose in a position, and how."""

    position: Position = field(repr=False)
    move: Any
    score: Score | None
    """The move's worth to the player; None if it did not say."""
    depth: int | None
    """How far it looked; None for the end of the game, or if it did not say."""
    source: Literal["search", "engine", "program"]
    note: str = ""
    """What the user should be told at once, such as that the engine is still warming up."""
    slip: str = ""
    """How a low level fell short of its own search, if it did."""

    def explain(self) -> tuple[Search, str]:
        """The recorded search behind the move, and a note on how the real one differed."""
        search, depth = self._record()
        name = move_name(self.position, self.move)
        notes = [self.slip]
        shown = "to the end of the game" if depth is None else _moves_ahead(depth)
        if self.source == "program":
            notes.append(f"The program does not show its search; this is ours, {shown}.")
        elif self.source == "engine":
            notes.append(
                f"The engine looked {_moves_ahead(self.depth or 1)}, with its own evaluation; "
                f"this is the taught search, {shown}."
            )
        elif depth != self.depth:
            notes.append(f"The real search was too large to show; this one looks {shown}.")
        if is_large(self.position):
            notes.append("Only the cells beside a mark are tried.")
        if search.move != self.move and not self.slip:
            picked = move_name(self.position, search.move)
            notes.append(f"The search shown picks {picked}; the move played was {name}.")
        return search, " ".join(filter(None, notes))

    def _record(self) -> tuple[Search, int | None]:
        root = narrowed(self.position)
        limit = _SHOWN_NODES_ON_LARGE_BOARDS if is_large(self.position) else _SHOWN_NODES
        depth = self.depth
        if self.source != "search":
            depth = None if is_tiny(root) else min(depth or _SHOWN_DEPTH, _SHOWN_DEPTH)

        def played_move_first(position: Position) -> list[Any]:
            return sorted(position.moves, key=lambda move: position is root and move != self.move)

        while True:
            try:
                search = alphabeta(root, depth, max_nodes=limit)
                if search.move != self.move and not self.slip:
                    # The search keeps the first of equal moves, and the player may have drawn lots.
                    again = alphabeta(root, depth, order=played_move_first, max_nodes=limit)
                    search = again if again.move == self.move else search
                return search, depth
            except SearchTooLargeError:
                if depth == 1:
                    raise
                depth = _SHOWN_DEPTH if depth is None else depth - 1


def _moves_ahead(depth: int) -> str:
    return f"{counted(depth, 'move')} ahead"


def require_seconds(seconds: object) -> float:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0 < float(seconds) < math.inf
    ):
        raise ValueError(f"seconds must be a number above zero, not {reprlib.repr(seconds)}")
    return float(seconds)


def require_unfinished(position: Position) -> None:
    """Refuse what no player could move in."""
    if isinstance(position, type) or not hasattr(position, "turn"):
        hint = "; use its .position" if hasattr(position, "position") else ""
        raise TypeError(f"a player takes a position, not {reprlib.repr(position)}{hint}")
    outcome = getattr(position, "outcome", None)
    # A game class with a missing or uncalled outcome gets the search's own explanation.
    if outcome is not None and not callable(outcome):
        raise ValueError("the game is over, so there is no move to make")
