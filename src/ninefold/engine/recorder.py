"""Collects what a compiled search logs, pass by pass, and holds it to a budget."""

from dataclasses import replace
from typing import Any

import numpy as np

from ninefold.core.analysis import Analysis, Deferred
from ninefold.engine.log import BUDGET, LAYOUT, Log, Pass, Units
from ninefold.engine.replay import replay
from ninefold.engine.trace import TRACE, VISIT

_SIZE, _DETAIL = LAYOUT.size, VISIT.fields["detail"][1]  # type: ignore[index]
_EVERY_PLY = 250
_OPAQUE = np.dtype((np.void, _SIZE))
_FULLEST = 4
_ECONOMIES = [
    *[(False, 4), (False, 3), (True, 4), (False, 2), (True, 3)],
    *[(False, 1), (True, 2), (True, 1), (False, 0), (True, 0)],
]
"""What goes first: whether its pass gave the answer, and its `Visit.detail`."""


class Recorder:
    """One searcher's. `space` is the memory of its trace."""

    def __init__(self, space: Any, units: Units, has_network: bool) -> None:
        traces, self.address = space.view(TRACE), space.ctypes.data
        self.is_on = False
        # Plain views, since reading a record's field by name would cost more than a small search.
        self._visits = memoryview(traces["visits"][0].view(np.uint8))
        self._top, self._line = traces["top_plies"], traces["line_plies"]
        self._count, root = traces["count"], traces["levels"][:, 0]
        self._root_nodes, self._root_start = root["nodes"], root["start"]
        self._units, self._has_network = units, has_network
        self._passes: list[Pass] = []
        self._budget = BUDGET

    def begin(self, record: bool, budget: int) -> None:
        self.is_on, self._budget, self._passes = record, budget, []
        self._top[0] = self._line[0] = 0
        if record:
            self._count[0] = self._root_nodes[0] = self._root_start[0] = 0

    def watch(self, most_plies: int) -> None:
        """Log this many plies of the next pass, or fewer if the budget is a small share."""
        if self.is_on:
            affordable = 3 if self._budget == BUDGET else 2 if self._budget > BUDGET // 5 else 1
            self._top[0], self._line[0] = min(most_plies, affordable), _EVERY_PLY

    def keep(self, kind: Any, nodes: int, *iteration: Any) -> None:
        """Take what was logged since the last pass. The arguments are those of a `Pass`."""
        visits = bytes(self._visits[: self._count.item() * _SIZE])
        self._passes.append(Pass(kind, visits, nodes, *iteration))
        self._count[0] = self._root_start[0] = 0

    def attached(self, answer: Analysis) -> Analysis:
        """The answer, with its recording if there is one."""
        if not self.is_on:
            return answer
        passes, self._passes = self._passes, []
        log = Log(self._units, self._has_network, _within(self._budget, passes, answer.proven))
        return replace(answer, recorded=Deferred(replay, answer, log))


def _within(budget: int, passes: list[Pass], proven: bool) -> tuple[Pass, ...]:
    details = [each.visits[_DETAIL::_SIZE] for each in passes]
    # Proofs that came to nothing keep their questions and answers, and leave the tree alone.
    ceilings = [_FULLEST if proven or each.kind == "iteration" else 0 for each in passes]
    kept = zip(details, ceilings, strict=True)
    excess = sum(len(each) if ceiling else each.count(0) for each, ceiling in kept) - budget
    if excess > 0:
        # A proof's answer comes from its last two questions and its line.
        finished = [at for at, each in enumerate(passes) if each.best and each.finished]
        answered = max(0, len(passes) - 3) if proven else max(finished, default=0)
        places = range(answered), range(answered, len(passes))
        for gave_answer, dropped in _ECONOMIES:
            for at in places[gave_answer]:
                if excess > 0 and ceilings[at] == dropped:
                    ceilings[at] -= 1
                    excess -= details[at].count(dropped)
    return tuple(map(_thinned, passes, details, ceilings))


def _thinned(whole: Pass, details: bytes, ceiling: int) -> Pass:
    if ceiling == _FULLEST:
        return whole
    if ceiling < 0:
        visits = b""
    elif ceiling == 0 and details.count(0) == 1:
        visits = whole.visits[-_SIZE:]
    else:
        is_kept = np.frombuffer(details, np.uint8) <= ceiling
        visits = np.frombuffer(whole.visits, _OPAQUE)[is_kept].tobytes()
    return Pass(whole.kind, visits, *whole[2:])
