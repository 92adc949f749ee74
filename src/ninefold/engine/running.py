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

_WINDING_DOWN = 0.0005
"""The seconds kept back for a halted search to unwind and report."""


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
    end = started + (limits.seconds or math.inf) - _WINDING_DOWN
    finished: SimpleQueue[tuple[int, Finding | BaseException]] = SimpleQueue()
    idle, findings = list(searchers), {}
    running: dict[int, tuple[Searcher, float]] = {}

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

    try:
        while len(findings) < len(positions):
            if stop is not None and stop.is_set():
                raise Cancelled
            now = time.perf_counter()
            if idle and (index := len(findings) + len(running)) < len(positions):
                rounds_left = math.ceil((len(positions) - index) / len(searchers))
                searcher = idle.pop()
                searcher.halt[0] = now >= end
                running[index] = searcher, now + (end - now) / rounds_left
                threading.Thread(target=work, args=(index, searcher), daemon=True).start()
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
    finally:
        for searcher, _ in running.values():
            searcher.halt[0] = 1
    return [findings[index] for index in range(len(positions))]
