"""Scores without a recording, for players and heatmaps."""

import copy
from threading import Event
from typing import Any, NamedTuple

from ninefold.rules import Classic, Position, Ultimate
from ninefold.search.algorithms import AlphaBeta
from ninefold.search.judge import Evaluator, Judge
from ninefold.search.notes import Tally
from ninefold.search.score import Score
from ninefold.search.table import Table


class MoveAnalysis(NamedTuple):
    score: Score
    """Seen by the side that plays the move, with plies that count the move itself."""
    line: tuple[Any, ...]
    """The expected play, starting with the move."""
    nodes: int


def score_moves(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    stop: Event | None = None,
    max_nodes: int | None = None,
) -> dict[Any, MoveAnalysis]:
    """Search each legal move with a full window, so that no score is a mere bound.

    Setting `stop` raises `Cancelled`, and passing `max_nodes` in all raises `SearchTooLargeError`.

    >>> str(score_moves(Classic().play("a3", "b3"))[4].score)
    'win in 5'
    """
    judge = Judge(position, depth, evaluate)
    if judge.depth == 0:
        raise ValueError("depth must be 1 or more to score moves")
    if position.outcome is not None:
        return {}

    def analyse(move: Any, tally: Tally) -> MoveAnalysis:
        after = position.play(move)
        nodes, estimates = tally.nodes, judge.estimates
        value = searcher_for(after, judge, tally).value(after, 1, last_move=move)
        drawn = value == 0 and is_proven_draw(after, 1, judge, judge.estimates > estimates, stop)
        return MoveAnalysis(judge.scale.score(value, drawn), tally.line, tally.nodes - nodes)

    def analyse_all() -> dict[Any, MoveAnalysis]:
        tally = Tally(judge.max_side, max_nodes, stop)
        return {move: analyse(move, tally) for move in judge.moves(position, 0)}

    return judge.settle(analyse_all)


def is_proven_draw(
    position: Position, ply: int, judge: Judge, estimated: bool, stop: Event | None = None
) -> bool:
    """Whether a value of zero would stand however the unfinished lines turned out."""
    if judge.saw_payoff:
        return False
    if not estimated:
        return True
    return all(_value_if(guess, position, ply, judge, stop) == 0 for guess in (-0.5, 0.5))


def _value_if(
    guess: float, position: Position, ply: int, judge: Judge, stop: Event | None
) -> float:
    """The value, or a bound on the same side of zero, were every unfinished line worth `guess`."""
    biased = copy.copy(judge)
    biased.evaluate = lambda leaf: guess if leaf.turn == judge.max_side else -guess

    def search() -> float:
        searcher = searcher_for(position, biased, Tally(judge.max_side, None, stop))
        return searcher.value(position, ply, -0.25, 0.25)

    return biased.settle(search)


def repays_table(position: Position, depth: int | None) -> bool:
    """Enough lines meet to repay a table on Classic boards, and in Ultimate's endgames."""
    return isinstance(position, Classic) or (isinstance(position, Ultimate) and depth is None)


def searcher_for(position: Position, judge: Judge, tally: Tally) -> AlphaBeta:
    """An alpha-beta that keeps no record."""
    table = Table(judge) if repays_table(position, judge.depth) else None
    return AlphaBeta(judge, tally, judge.moves, table=table)
