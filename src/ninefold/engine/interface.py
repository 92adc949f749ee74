"""`Engine` and `solve`."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ninefold.engine import loading, plain
from ninefold.engine.analysis import Analysis, from_finding, of_ending, one_move_earlier
from ninefold.engine.finding import Searcher
from ninefold.engine.limits import Limits, count, positive
from ninefold.engine.running import core_count, run_searches
from ninefold.rules import Position

_MOST_THREADS = 16
_MOST_MEGABYTES = 1 << 16
_SHARE_EACH = 1 / 8
"""Each of many searches gets this much of the table's size, however many cores there are, so
that a result does not depend on the machine."""


class Engine:
    """The search that plays for strength.

    `megabytes` is the size of its transposition table, and `threads` the most that it uses when
    it scores many moves or positions (by default, all cores). Each call stops at the first of its
    limits, or after a second if it has none. Without `seconds`, the same call always gives the same
    answer. Setting the event `stop` raises `Cancelled`.
    """

    def __init__(self, megabytes: float = 16, threads: int | None = None) -> None:
        self._megabytes = positive("megabytes", megabytes) or 16
        if self._megabytes > _MOST_MEGABYTES:
            raise ValueError(f"megabytes must be {_MOST_MEGABYTES:,} or less, not {megabytes!r}")
        self._threads = count("threads", threads)
        # Kept between calls, so that a timed search starts from what the last one learned.
        self._resting: dict[type, Searcher] = {}

    def analyse(
        self,
        position: Position,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        *,
        stop: threading.Event | None = None,
    ) -> Analysis:
        """The best move in a position, found on one thread."""
        return self._analyse(position, Limits.checked(seconds, depth, nodes), stop)

    def score_moves(
        self,
        position: Position,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        *,
        stop: threading.Event | None = None,
    ) -> dict[Any, Analysis]:
        """Each legal move's own score, on all cores. `seconds` is for all, `nodes` for each."""
        limits = Limits.checked(seconds, depth, nodes)
        if _checked(position).outcome is not None:
            return {}
        moves = position.moves
        make_searcher = loading.wait_for(position, stop)
        started = time.perf_counter()
        if make_searcher is None:
            limits = replace(limits, nodes=limits.nodes and limits.nodes * len(moves))
            found = plain.score_each(position, limits, stop)
            return {move: _stamp(_excuse(found[move]), started) for move in moves}
        limits = replace(limits, depth=limits.depth and limits.depth - 1)
        replies = [position.play(move) for move in moves]
        analyses = self._spread(replies, make_searcher, limits, stop, started)
        return {
            move: _stamp(one_move_earlier(position, move, reply), started)
            for move, reply in zip(moves, analyses, strict=True)
        }

    def analyse_many(
        self,
        positions: Iterable[Position],
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        *,
        stop: threading.Event | None = None,
    ) -> list[Analysis]:
        """Analyse positions of one game on all cores. `seconds` is for all, `nodes` for each."""
        limits = Limits.checked(seconds, depth, nodes)
        listed = [_checked(position) for position in positions]
        if len({type(position) for position in listed}) > 1:
            raise ValueError("the positions must all be of one game")
        if not listed:
            return []
        make_searcher = loading.wait_for(listed[0], stop)
        started = time.perf_counter()
        if make_searcher is None:
            limits = replace(limits, seconds=limits.seconds and limits.seconds / len(listed))
            analyses = [_excuse(plain.analyse(position, limits, stop)) for position in listed]
        else:
            analyses = self._spread(listed, make_searcher, limits, stop, started)
        return [_stamp(analysis, started) for analysis in analyses]

    def _analyse(
        self, position: Position, limits: Limits, stop: threading.Event | None
    ) -> Analysis:
        if _checked(position).outcome is not None and loading.supports(position):
            return of_ending(position)
        make_searcher = loading.wait_for(position, stop)
        started = time.perf_counter()
        if make_searcher is None:
            return _stamp(_excuse(plain.analyse(position, limits, stop)), started)
        # Taken while in use, so that two threads may share an engine. One that is cancelled is
        # not put back, since it may still be unwinding.
        searcher = self._resting.pop(type(position), None) or make_searcher(self._megabytes)
        (finding,) = run_searches([position], [searcher], limits, stop, started)
        self._resting = {type(position): searcher}
        return _stamp(from_finding(position, finding), started)

    def _spread(
        self,
        positions: list[Position],
        make_searcher: Callable[[float], Searcher],
        limits: Limits,
        stop: threading.Event | None,
        started: float,
    ) -> list[Analysis]:
        unfinished = [position for position in positions if position.outcome is None]
        threads = min(self._threads or min(core_count(), _MOST_THREADS), len(unfinished))
        searchers = [make_searcher(self._megabytes * _SHARE_EACH) for _ in range(threads)]
        findings = iter(run_searches(unfinished, searchers, limits, stop, started))
        return [
            of_ending(position) if position.outcome else from_finding(position, next(findings))
            for position in positions
        ]

    def __reduce__(self) -> tuple[type, tuple[float, int | None]]:
        return type(self), (self._megabytes, self._threads)

    def __repr__(self) -> str:
        return f"nf.Engine(megabytes={self._megabytes:g}, threads={self._threads})"


def solve(
    position: Position, seconds: float | None = None, *, stop: threading.Event | None = None
) -> Analysis:
    """Prove a position's result, and how far away a win or a loss is.

    If `seconds` pass first, the score is only an estimate: its `result` is None and the `note`
    says so. With no limit, an early position of a large game will run until it is interrupted.
    """
    limits = Limits(positive("seconds", seconds), solving=True)
    analysis = Engine(megabytes=32)._analyse(position, limits, stop)
    if analysis.proven or limits.seconds is None or analysis.seconds < limits.seconds / 2:
        return analysis
    note = f"Not solved: time ran out after {limits.seconds:g} s, so the score is an estimate."
    return replace(analysis, note=f"{note} {analysis.note}".strip())


def _checked(position: Position) -> Position:
    if not all(hasattr(position, name) for name in ("turn", "moves", "outcome", "play")):
        raise TypeError(
            f"expected a position, such as nf.Ultimate(), not {type(position).__name__}"
        )
    if isinstance(position, type):
        raise TypeError(f"expected a position, not a class: write {position.__name__}()")
    return position


def _stamp(analysis: Analysis, started: float) -> Analysis:
    return replace(analysis, seconds=time.perf_counter() - started)


def _excuse(analysis: Analysis) -> Analysis:
    reason = loading.why_not(analysis.position)
    return replace(analysis, note=f"The plain search answered, because {reason}.")
