"""What a compiled search for one game must offer, and what it hands back."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol


@dataclass(frozen=True, slots=True)
class Finding:
    """The end of one search, seen by the side to move."""

    line: tuple[int, ...]
    """The best move, then the expected replies."""
    depth: int
    nodes: int
    estimate: float = 0.0
    """From -1 to 1. It counts only when there is no result."""
    result: Literal["win", "draw", "loss"] | None = None
    """Set only when the result, and for a win or a loss its distance too, is proven."""
    plies: int | None = None


class Searcher(Protocol):
    """One thread's search, with its own transposition table."""

    @property
    def halt(self) -> Any:
        """An array. The search unwinds when another thread sets its first element."""

    def search(
        self, position: Any, *, depth: int | None, nodes: int | None, solving: bool, fresh: bool
    ) -> Finding:
        """Deepen until a limit, a proof or a halt. A `fresh` search forgets all earlier ones."""
