import random
from dataclasses import dataclass
from functools import partial

import pytest
from hypothesis import given, settings

import ninefold as nf
from ninefold.analysis.scoring import engine_scores
from ninefold.core.limits import Limits
from ninefold.runtime.jobs import finish
from ninefold.search import unrecorded
from ninefold.search.deepening import at_depths, deepen, deepest, is_decided
from ninefold.search.scoring import score_moves
from tests.search.games import Nim, problems, scored_moves

OPENING = nf.Ultimate().play("e5")


def depths_of(deepening):
    return [answer.depth for answer in deepening if answer is not None]


@pytest.mark.parametrize("search", [score_moves, engine_scores])
def test_it_yields_each_depth_of_either_search(search):
    assert depths_of(deepen(partial(search, OPENING), at_depths([1, 2, 3]))) == [1, 2, 3]


def test_each_limit_ends_it_but_there_is_always_an_answer():
    search = partial(score_moves, OPENING)
    nodes = sum(finish(search(Limits(depth=depth))).nodes for depth in (1, 2, 3))
    for limits, sure, reached in [
        (Limits(nodes=nodes), 1, [1, 2, 3]),
        (Limits(nodes=nodes - 1), 1, [1, 2]),
        (Limits(nodes=1), 1, [1]),
        (Limits(nodes=1), 2, [1, 2]),
        (Limits(seconds=1e-9), 1, [1]),
    ]:
        assert depths_of(deepen(search, at_depths(range(1, 9)), limits, sure_depth=sure)) == reached


def test_it_stops_once_the_result_is_known():
    deepening = deepen(partial(score_moves, Nim(5)), at_depths(range(1, 9)), until=is_decided)
    assert str(finish(deepest(deepening)).score) == "win in 3"


def pausing_at_every_node(patch):
    patch.setattr(unrecorded, "_SLICE_SECONDS", -1)
    patch.setattr(unrecorded, "_SLICE_TO_REPLAY", -1)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(problems)
def test_pausing_changes_no_score_line_or_count(problem):
    arguments = problem.position, problem.depth, problem.evaluate
    whole = scored_moves(*arguments)
    with pytest.MonkeyPatch.context() as patch:
        pausing_at_every_node(patch)
        assert scored_moves(*arguments) == whole


def test_it_resumes_rightly_in_a_game_that_shuffles_its_moves(monkeypatch):
    chance = random.Random(0)

    @dataclass(frozen=True)
    class Shuffled(Nim):
        @property
        def moves(self):
            return chance.sample(super().moves, len(super().moves))

        def play(self, move):
            return Shuffled(**vars(super().play(move)))

    pausing_at_every_node(monkeypatch)
    work = score_moves(Shuffled(10), Limits())
    assert sum(1 for _ in work) > 100
    found = {move: each.score for move, each in scored_moves(Shuffled(10)).items()}
    assert found == {move: each.score for move, each in scored_moves(Nim(10)).items()}
