"""Known mistakes, each as a working model that says what a player with it could answer."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from ninefold.classroom.solver import Solved
from ninefold.core.words import counted

_WIN = 1000
_CENTRE_FIRST = (4, 0, 2, 6, 8, 1, 3, 5, 7)


@dataclass(frozen=True)
class MistakeModel:
    mistake: str
    behaviour: str
    """What the faulty search does, to follow "a search that"."""
    scores: Callable[[Solved], Mapping[Any, float]]
    """What it takes each root move to be worth."""
    picks: Callable[..., float] = max
    remembers: bool = False
    """Whether its answers depend on the questions before."""


@dataclass(frozen=True)
class _Scoring:
    """Minimax for one side, with any way of scoring endings and of choosing."""

    side: str
    win: float = _WIN
    loss: float = -_WIN
    draw: float = 0
    mine: Callable[..., float] = max
    theirs: Callable[..., float] = min
    cost: int = 1
    """What each ply takes off a win or a loss."""
    full_is_draw: bool = False
    _values: dict[Solved, float] = field(default_factory=dict, init=False)

    def scores(self, case: Solved) -> dict[Any, float]:
        return {move: self._value(child) for move, child in case.after.items()}

    def _value(self, case: Solved) -> float:
        if case not in self._values:
            if case.after:
                choose = self.mine if case.turn == self.side else self.theirs
                value = choose(map(self._value, case.after.values()))
            elif self.full_is_draw and "." not in getattr(case.position, "cells", "."):
                value = self.draw
            else:
                value = (self.draw, self.win, self.loss)[case.sign_for(self.side)]
            self._values[case] = value and value - self.cost * math.copysign(1, value)
        return self._values[case]


_DRAWS = {
    _WIN: "counts a draw as a win",
    -_WIN: "counts a draw as a loss",
    math.inf: "ranks a draw above every win",
    -math.inf: "ranks a draw below every loss",
}


def distance_models(side: str) -> Iterator[MistakeModel]:
    yield MistakeModel("distance", "scores all wins alike", _Scoring(side, cost=0).scores)
    yield MistakeModel("distance", "scores a slower win higher", _Scoring(side, cost=-1).scores)


def scoring_models(side: str) -> Iterator[MistakeModel]:
    """Mistakes in scoring, which often show for one side alone."""
    for cost in (1, 0, -1):
        sound = _Scoring(side, cost=cost)
        for draw, behaviour in _DRAWS.items():
            yield MistakeModel("draw", behaviour, replace(sound, draw=draw).scores)
        behaviour = "calls a full board a draw even when the last move made a line"
        yield MistakeModel("draw", behaviour, replace(sound, full_is_draw=True).scores)
        choices = product((max, min), (_WIN, -_WIN), (-_WIN, _WIN), (max, min), (min, max))
        for picks, win, loss, mine, theirs in choices:
            if behaviour := _sign_error(picks, win, loss, mine, theirs):
                faulty = replace(sound, win=win, loss=loss, mine=mine, theirs=theirs)
                yield MistakeModel("sign", behaviour, faulty.scores, picks)


def _sign_error(picks: object, win: float, loss: float, mine: object, theirs: object) -> str:
    if (win, loss, mine, theirs) == (-_WIN, _WIN, min, max):
        wrong = "picks the move that is best for" if picks is max else "gives the value for"
        return f"{wrong} its opponent"
    if picks is min:
        return "minimises at the root"
    faults = [
        "scores its own win as a loss" * (win < 0),
        "scores its opponent's win as its own" * (loss > 0),
        "minimises on its own turns" * (mine is min),
        "maximises on its opponent's turns" * (theirs is max),
    ]
    return " and ".join(filter(None, faults))


def depth_models(depths: range) -> Iterator[MistakeModel]:
    for depth, cost in product(depths, (1, 0)):

        def scores(case: Solved, depth: int = depth, cost: int = cost) -> dict[Any, float]:
            return {
                move: score.sign * (_WIN - cost * score.plies)
                if score.plies and score.plies <= depth
                else 0
                for move, score in case.scores.items()
            }

        yield MistakeModel("depth", f"looks only {plies(depth)} ahead", scores)


def plies(count: int) -> str:
    return counted(count, "ply", "plies")


@dataclass
class _AlphaBeta:
    """The usual ways of writing alpha-beta, with a table that forgets which values are bounds."""

    order: Callable[[Solved], Sequence[Any]]
    cost: int
    fail_soft: bool
    narrows_at_root: bool = True
    table: dict[Solved, float] | None = None
    keeps_table: bool = False
    first_best_only: bool = False

    def scores(self, case: Solved) -> dict[Any, float]:
        if self.table is not None and not self.keeps_table:
            self.table.clear()
        scores, alpha = {}, -math.inf
        for move in self.order(case):
            score = -self._value(case.after[move], -math.inf, -alpha, 1)
            # Under `>`, a bound that ties with the best so far is never taken.
            scores[move] = -math.inf if self.first_best_only and score <= alpha else score
            alpha = max(alpha, score) if self.narrows_at_root else alpha
        return scores

    def _value(self, case: Solved, alpha: float, beta: float, ply: int) -> float:
        if not case.after:
            marks = 9 - case.position.cells.count(".") if self.keeps_table else ply
            return case.sign_for(case.turn) * (_WIN - self.cost * marks)
        if self.table is not None and case in self.table:
            return self.table[case]
        best = -math.inf if self.fail_soft else alpha
        for move in self.order(case):
            best = max(best, -self._value(case.after[move], -beta, -max(alpha, best), ply + 1))
            if best >= beta:
                best = best if self.fail_soft else beta
                break
        if self.table is not None:
            self.table[case] = best
        return best


def _ascending(case: Solved) -> list[Any]:
    return list(case.after)


def _descending(case: Solved) -> list[Any]:
    return list(case.after)[::-1]


def _centre_first(case: Solved) -> list[Any]:
    return sorted(case.after, key=lambda move: _CENTRE_FIRST.index(move % 9))


def pruning_models() -> Iterator[MistakeModel]:
    """Only for our own boards, where the sides alternate and moves are cells."""
    styles = product((_ascending, _descending, _centre_first), (1, 0), (True, False))
    for order, cost, fail_soft in styles:
        behaviour = "lets a pruned move tie with the best one at the root"
        yield MistakeModel("root_tie", behaviour, _AlphaBeta(order, cost, fail_soft).scores)
        for narrows, keeps in product((True, False), repeat=2):
            search = _AlphaBeta(order, cost, fail_soft, narrows, {}, keeps, narrows)
            behaviour = "caches the result of every alpha-beta call as if it were exact"
            yield MistakeModel("cached_bounds", behaviour, search.scores, remembers=keeps)
