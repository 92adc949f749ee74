"""Answers from the plain search, for when there is no compiled one."""

import itertools
import math
import threading
import time
from dataclasses import replace
from typing import Any

from ninefold.engine.analysis import Analysis
from ninefold.engine.limits import Limits
from ninefold.rules import Classic, Position, Ultimate
from ninefold.search import Cancelled, Score, SearchTooLargeError, alphabeta, score_moves


class _Alarm(threading.Event):
    """An event that is set once time is up, or once another event is."""

    def __init__(self, seconds: float | None, stop: threading.Event | None) -> None:
        super().__init__()
        self._end, self._stop = time.perf_counter() + (seconds or math.inf), stop

    def is_set(self) -> bool:
        return time.perf_counter() >= self._end or (self._stop is not None and self._stop.is_set())


def score_each(
    position: Position, limits: Limits, stop: threading.Event | None, until_all: bool = True
) -> dict[Any, Analysis]:
    """Deepen until a limit, or until all the scores (else just the best one) are proven."""
    alarm = _Alarm(limits.seconds, stop)
    analyses: dict[Any, Analysis] = {}
    spent = dict.fromkeys(position.moves, 0)
    visited = 0
    for depth in itertools.count(1):
        allowed = None if limits.nodes is None else limits.nodes - sum(spent.values())
        try:
            if depth == 1:  # Never cut short, so that there is always a move to give.
                found = score_moves(position, 1, stop=stop)
            else:
                found = score_moves(position, depth, stop=alarm, max_nodes=allowed)
        except (Cancelled, SearchTooLargeError):
            if stop is not None and stop.is_set():
                raise
            break
        for move, (score, line, nodes) in found.items():
            spent[move] += nodes
            analyses[move] = Analysis(position, score, line, depth, spent[move])
        scores = [analysis.score for analysis in analyses.values()]
        won = not until_all and any(score.result == "win" for score in scores)
        if won or all(score.result for score in scores) or depth == limits.depth:
            break
        # A game that ends in numbers, as a Tree does, has no result to prove, so it is done when
        # looking further finds nothing more to look at.
        visited, before = sum(each.nodes for each in found.values()), visited
        if visited == before and not isinstance(position, Classic | Ultimate):
            return {move: replace(each, depth=depth - 1) for move, each in analyses.items()}
    return analyses


def analyse(position: Position, limits: Limits, stop: threading.Event | None) -> Analysis:
    if position.outcome is not None:
        return Analysis(position, alphabeta(position).score, (), 0, 1)
    analyses = score_each(position, limits, stop, until_all=False).values()
    best = max(analyses, key=lambda analysis: analysis.score.value)
    score = best.score
    if score.result == "draw" and not all(analysis.proven for analysis in analyses):
        score = Score(0)  # This move draws, but one that is only estimated might win.
    nodes = 1 + sum(analysis.nodes for analysis in analyses)
    return Analysis(position, score, best.best_line, best.depth, nodes)
