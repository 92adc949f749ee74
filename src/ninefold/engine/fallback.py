"""The engine's questions, answered by the taught search where there is no compiled one."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ninefold.core.analysis import Analysis, best_of
from ninefold.core.limits import Limits
from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.engine import loading
from ninefold.explain.move_scores import recorded_scores
from ninefold.runtime.jobs import Work
from ninefold.search.deepening import at_depths, deepen, deepest, is_decided


def taught_analysis(position: Position, limits: Limits, every_move: bool = False) -> Work[Analysis]:
    """Deepen until a limit, or until the best score, or every move's, is proven."""
    answers: list[Analysis] = []

    def is_done(so_far: Sequence[Analysis]) -> bool:
        answers[:] = so_far
        if (so_far[-1].exact if every_move else is_decided(so_far)) or len(so_far) == limits.depth:
            return True
        # A game that ends in numbers has no result to prove, so it is done when looking further
        # finds nothing more to look at.
        if len(so_far) > 1 and so_far[-1].nodes == so_far[-2].nodes and not book.plies_left:
            answers[-1] = _at_depth(so_far[-1], len(so_far) - 1)
            return True
        return False

    book = rulebook(position)
    depths = at_depths(itertools.count(1), record=limits.record)
    yield from deepest(deepen(partial(recorded_scores, position), depths, limits, is_done))
    note = f"The plain search answered, because {loading.why_not(position)}."
    by_move = {
        move: replace(each, note=note, nodes=sum(answer.by_move[move].nodes for answer in answers))
        for move, each in answers[-1].by_move.items()
    }
    if not by_move:
        return replace(answers[-1], note=note)
    best = best_of(by_move)
    return replace(best, nodes=best.nodes + 1, recorded=answers[-1].recorded)


def _at_depth(analysis: Analysis, depth: int) -> Analysis:
    by_move = {move: replace(each, depth=depth) for move, each in analysis.by_move.items()}
    return replace(best_of(by_move), recorded=analysis.recorded)
