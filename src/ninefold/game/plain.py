"""The taught search as a player uses it: as deep as a budget allows."""

import threading
import time
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeGuard

from ninefold.rules import Classic, Position, Tree
from ninefold.rules.lines import cells_of
from ninefold.search import Cancelled, Score, SearchTooLargeError, score_moves

_NODES = 60_000
"""About a second's work. Counting nodes instead of seconds keeps a seeded game repeatable."""
_DEEPEST = 60
_NEARBY_DEPTH = 3
"""Up to this depth, no move far from every mark can change who wins."""


def is_tiny(position: Position) -> bool:
    """Whether the taught search can always reach the end of this game."""
    return isinstance(position, Tree) or (isinstance(position, Classic) and position.size <= 3)


def is_large(position: Position) -> TypeGuard[Classic]:
    """Whether this board has too many cells to try them all."""
    # A teacher's subclass has rules of its own, which narrowing would lose.
    return type(position) is Classic and position.size > 4


class _Nearby(Classic):
    """A large board on which only the cells beside a mark are worth trying."""

    __slots__ = ()

    @property
    def moves(self) -> tuple[int, ...]:
        taken, size = self._x | self._o, self.size
        if not taken or not self._moves:
            return self._moves and (size // 2 * (size + 1),)
        not_first, not_last, whole = _column_masks(size)
        row = taken | (taken & not_last) << 1 | (taken & not_first) >> 1
        return cells_of((row | row << size | row >> size) & whole & ~taken)


@cache
def _column_masks(size: int) -> tuple[int, int, int]:
    whole = (1 << size * size) - 1
    first = sum(1 << row * size for row in range(size))
    return whole ^ first, whole ^ first << size - 1, whole


def narrowed(position: Position) -> Position:
    """The position as the computer's plain search sees it."""
    if is_large(position):
        return _Nearby._from_cells(position.cells, position.size, position.in_a_row)
    return position


class _StopOrDeadline(threading.Event):
    def __init__(self, stop: threading.Event | None, seconds: float) -> None:
        super().__init__()
        self._stop = stop or threading.Event()
        self._deadline = time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() > self._deadline


def look_ahead(
    position: Position, depth: int | None, seconds: float, stop: threading.Event | None
) -> tuple[dict[Any, Score], int | None]:
    """The moves' scores, and the depth reached: None if that was the end of the game."""
    seen = narrowed(position)
    # Estimating a large board costs about as much as its cells.
    budget = _NODES * 15 // position.size**2 if is_large(position) else _NODES
    timed = _StopOrDeadline(stop, seconds)
    scores: dict[Any, Score] = {}
    reached: int | None = None
    for attempt in _depths(position, depth):
        # Taking a win and blocking a loss need two moves, whatever they cost.
        is_optional = attempt is None or attempt > 2
        limit = budget if is_optional and not is_tiny(position) else None
        try:
            found = score_moves(seen, attempt, None, timed if scores else stop, limit)
        except (Cancelled, SearchTooLargeError):
            if not scores or (stop is not None and stop.is_set()):
                raise
            break
        scores, reached = {move: found[move].score for move in found}, attempt
        spent = sum(analysis.nodes for analysis in found.values())
        budget -= spent
        if _is_settled(scores.values()) or (is_optional and budget < 2 * spent):
            break
    return scores, reached


def _depths(position: Position, depth: int | None) -> Iterable[int | None]:
    if is_tiny(position):
        return (1,) if depth == 1 else dict.fromkeys((2, depth))
    deepest = min(depth or _DEEPEST, _NEARBY_DEPTH if is_large(position) else _DEEPEST)
    return range(1, deepest + 1)


def _is_settled(scores: Iterable[Score]) -> bool:
    results = {score.result for score in scores}
    return "win" in results or None not in results
