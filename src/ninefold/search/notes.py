"""What watches a search: the interface, and a watcher that keeps next to nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any, Protocol

from ninefold.rules import Position
from ninefold.search.errors import Cancelled, too_many_nodes
from ninefold.search.table import Entry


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


@dataclass(slots=True)
class _Call:
    move: Any
    is_max: bool
    best: float | None = None
    line: tuple[Any, ...] = ()


class Tally:
    """Counts the nodes and keeps the best line, in memory that does not grow with the tree."""

    def __init__(self, max_side: str, max_nodes: int | None, stop: Event | None = None) -> None:
        self.nodes = 0
        self.line: tuple[Any, ...] = ()
        """The best line from the last search that finished, led by the move into it."""
        self._max_side = max_side
        self._max_nodes = max_nodes
        self._stop = stop
        self._calls: list[_Call] = []

    def enter(self, move: Any, position: Position, alpha: float, beta: float) -> None:
        if self._stop is not None and self._stop.is_set():
            raise Cancelled
        if self.nodes == self._max_nodes:
            raise too_many_nodes(self.nodes)
        self.nodes += 1
        self._calls.append(_Call(move, position.turn == self._max_side))

    def cut_off(self, moves: Sequence[Any]) -> None:
        """Skipped moves leave no trace in a tally."""

    def leave(self, value: float) -> float:
        call = self._calls.pop()
        if not self._calls:
            self.line = (call.move, *call.line)
            return value
        caller = self._calls[-1]
        if caller.best is None or (value > caller.best if caller.is_max else value < caller.best):
            caller.best, caller.line = value, (call.move, *call.line)
        return value

    def recall(self, entry: Entry) -> float:
        self._calls[-1].line = entry.bookmark
        return self.leave(entry.value)

    def bookmark(self) -> tuple[Any, ...]:
        return self._calls[-1].line
