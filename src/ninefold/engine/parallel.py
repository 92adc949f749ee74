"""Running compiled searches on other threads, while this one watches the clock.

Compiled code cannot see Ctrl-C or a cancel, so the caller's thread stays in Python and halts the
searches when either comes.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter

from ninefold.core.analysis import Analysis
from ninefold.core.limits import Limits
from ninefold.core.position import Position
from ninefold.engine.searcher import Searcher
from ninefold.runtime.jobs import POLL, Job, Work, call

THREAD_NAME = "ninefold search"
_SHARE_KEPT_BACK, _MOST_KEPT_BACK = 0.02, 0.01
"""Time is kept back for a halted search to unwind and report."""


def run_searches(
    positions: Sequence[Position], searchers: Sequence[Searcher], limits: Limits, started: float
) -> Work[list[Analysis]]:
    """Search each position with whichever searcher is free, sharing the time out evenly."""
    try:
        return (yield from _supervise(positions, searchers, limits, started))
    finally:
        for searcher in searchers:
            searcher.halt[0] = 1


def _supervise(
    positions: Sequence[Position], searchers: Sequence[Searcher], limits: Limits, started: float
) -> Work[list[Analysis]]:
    seconds = limits.seconds or math.inf
    end = started + seconds - min(seconds * _SHARE_KEPT_BACK, _MOST_KEPT_BACK)
    finished: SimpleQueue[int] = SimpleQueue()
    idle = list(searchers)
    running: dict[int, tuple[Searcher, float]] = {}
    jobs: list[Job] = []

    def search(index: int, searcher: Searcher) -> Analysis:
        try:
            return searcher.search(positions[index], limits)
        finally:
            finished.put(index)

    while running or len(jobs) < len(positions):
        yield
        now = perf_counter()
        if idle and (index := len(jobs)) < len(positions):
            rounds_left = math.ceil((len(positions) - index) / len(searchers))
            searcher = idle.pop()
            searcher.halt[0] = now >= end
            running[index] = searcher, now + (end - now) / rounds_left
            jobs.append(Job(call(partial(search, index, searcher)), THREAD_NAME).start())
            continue
        wait = POLL
        for searcher, deadline in running.values():
            if deadline <= now:
                searcher.halt[0] = 1
            else:
                wait = min(wait, deadline - now)
        with suppress(Empty):
            index = finished.get(timeout=wait)
            idle.append(running.pop(index)[0])
            yield from jobs[index].result()
    return [job.value for job in jobs]
