"""Running compiled searches on other threads, while this one watches the clock.

Compiled code cannot see Ctrl-C or a `threading.Event`, so the caller's thread stays in Python and
halts the searches when either comes.
"""

import math
import os
import threading
import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue

from ninefold.engine.finding import Finding, Searcher
from ninefold.engine.limits import Limits
from ninefold.engine.loading import POLL
from ninefold.rules import Position
from ninefold.search import Cancelled

THREAD_NAME = "ninefold search"
_SHARE_KEPT_BACK, _MOST_KEPT_BACK = 0.02, 0.01
"""Time is kept back for a halted search to unwind and report."""


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_searches(
    positions: Sequence[Position],
    searchers: Sequence[Searcher],
    limits: Limits,
    stop: threading.Event | None,
    started: float,
) -> list[Finding]:
    """Search each position with whichever searcher is free, sharing the time out evenly."""
    # The loop is in a function of its own because Python 3.11 skips a `finally` when Ctrl-C
    # arrives at the `continue` of a loop that opens the `try`.
    try:
        return _supervise(positions, searchers, limits, stop, started)
    finally:
        for searcher in searchers:
            searcher.halt[0] = 1


def _supervise(
    positions: Sequence[Position],
    searchers: Sequence[Searcher],
    limits: Limits,
    stop: threading.Event | None,
    started: float,
) -> list[Finding]:
    seconds = limits.seconds or math.inf
    end = started + seconds - min(seconds * _SHARE_KEPT_BACK, _MOST_KEPT_BACK)
    finished: SimpleQueue[tuple[int, Finding | BaseException]] = SimpleQueue()
    idle = list(searchers)
    running: dict[int, tuple[Searcher, float]] = {}
    findings: dict[int, Finding] = {}

    def work(index: int, searcher: Searcher) -> None:
        try:
            finding = searcher.search(
                positions[index],
                depth=limits.depth,
                nodes=limits.nodes,
                solving=limits.solving,
                fresh=limits.seconds is None,
            )
        except BaseException as error:
            finished.put((index, error))
        else:
            finished.put((index, finding))

    while len(findings) < len(positions):
        if stop is not None and stop.is_set():
            raise Cancelled
        now = time.perf_counter()
        if idle and (index := len(findings) + len(running)) < len(positions):
            rounds_left = math.ceil((len(positions) - index) / len(searchers))
            searcher = idle.pop()
            searcher.halt[0] = now >= end
            running[index] = searcher, now + (end - now) / rounds_left
            threading.Thread(None, work, THREAD_NAME, (index, searcher), daemon=True).start()
            continue
        wait = POLL
        for searcher, deadline in running.values():
            if deadline <= now:
                searcher.halt[0] = 1
            else:
                wait = min(wait, deadline - now)
        try:
            index, outcome = finished.get(timeout=wait)
        except Empty:
            continue
        idle.append(running.pop(index)[0])
        if isinstance(outcome, BaseException):
            raise outcome
        findings[index] = outcome
    return [findings[index] for index in range(len(positions))]
