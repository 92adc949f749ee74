"""What is shown for a computer's move is the search that chose it."""

import pickle
import random
import sys

import pytest

import ninefold as nf
from ninefold.explain.view import View
from tests.game.test_computer import MIDDLE, NUMBERS, warmed
from tests.own_games import Nim

STARTS = {
    "ultimate": nf.Ultimate(),
    "3x3": nf.Classic(),
    "4x4": nf.Classic(4),
    "gomoku": nf.Classic(15, 5),
    "connect-four": nf.ConnectFour(),
    "nim": Nim(17),
    "tree": nf.Tree([[[3, 12], [8, 2]], [[2, 4], [6, 8]], [[14, 5], [2, 8]]]),
}


def after_random_moves(position, count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        further = position.play(chance.choice(position.moves))
        position = position if further.outcome else further
    return position


@pytest.mark.parametrize("level", NUMBERS)
@pytest.mark.parametrize("name", STARTS)
def test_the_search_shown_plays_the_move_played(name, level):
    for seed in range(30 if name == "ultimate" else 3):
        position = after_random_moves(STARTS[name], seed % 10 * 3, seed)
        decision = warmed(level, position, seed, seconds=0.02).think(position)
        search, _ = decision.explain()
        last = search.steps[-1]
        assert (search.move, search.score) == (decision.move, decision.score)
        assert (last.kind, search.best_line) == ("choose", decision.best_line)
        assert search.root.best == last.child
        # The engine searches only one of the moves that a mirror makes alike.
        assert last.child.move == decision.move if last.child else len(decision.equals) > 1
        shown = View(search).step(last)
        assert View(search).outline()["code"][shown["lines"][0]] == search.rule


@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize("position", [nf.Classic().play("b2"), MIDDLE, nf.ConnectFour()])
def test_a_low_level_shows_every_node_and_score_that_it_used(position, level):
    decision = nf.Computer(level, 3).think(position)
    search, _ = decision.explain()
    assert search.nodes == decision.nodes + 1
    scores = {move: each.score.value for move, each in decision.by_move.items()}
    assert {child.move: child.value for child in search.root.children} == scores
    view = View(search)
    assert all(view.step(step)["lines"] for step in search.steps[:300])


@pytest.mark.parametrize("level", NUMBERS[:-1])
def test_recording_changes_no_move(level):
    for seed in range(4):
        position = after_random_moves(nf.Ultimate(), 9, seed)
        assert (
            warmed(level, position, seed)(position)
            == warmed(level, position, seed).think(position).move
        )


def test_a_lapse_a_misjudgement_and_lots_are_the_last_step():
    for decision in (nf.Computer(2, seed).think(MIDDLE) for seed in range(20)):
        search, note = decision.explain()
        assert decision.slip in search.steps[-1].sentence
        assert note == decision.slip
        assert search.settings.depth == (1 if "forgets" in note else 2)
        misjudged = search.root.value > search.root.best.value
        assert misjudged == ("judges quiet positions roughly" in note)
    search, _ = nf.Computer(8, 0).think(nf.Classic().play("b2")).explain()
    others = sorted({"a1", "a3", "c1", "c3"} - {search.position.name(search.move)})
    assert all(name in search.steps[-1].sentence for name in [*others, "drew lots"])


def test_the_example_in_which_level_3_lapses_and_draws_lots():
    position = nf.Ultimate().play("e5")
    search, _ = nf.Computer(3, seed=10).think(position).explain()
    assert position.name(search.move) == "d4"
    assert search.steps[-1].sentence.startswith("O plays d4")


@pytest.mark.parametrize("level", [3, 6])
def test_a_decision_pickles_with_its_search(level):
    decision = warmed(level, MIDDLE).think(MIDDLE)
    again = pickle.loads(pickle.dumps(decision))
    assert again.explain()[0].nodes == decision.explain()[0].nodes


def test_an_outside_program_says_that_it_cannot_be_explained():
    bot = "while True:\n input(); print([input() for _ in range(int(input()))][0], flush=True)"
    program = nf.Program([sys.executable, "-c", bot])
    try:
        decision = program.think(nf.Ultimate())
    finally:
        program.close()
    search, note = decision.explain()
    assert (search.move, search.nodes) == (decision.move, 2)
    assert "cannot be explained" in note


@pytest.mark.parametrize("level", [4, 6, 8])
def test_the_last_step_changes_no_count(level):
    decision = warmed(level, MIDDLE, seconds=0.05).think(MIDDLE)
    search, searched = decision.explain()[0], decision.search
    for name in ("counts", "cutoffs", "table_hits", *["progress", "searched"] * (level > 4)):
        assert getattr(search, name) == getattr(searched, name), name
    assert [step.sentence for step in search.steps[:-1]] == [
        step.sentence for step in searched.steps
    ]


def test_the_engine_offers_no_questions_and_a_key_to_wins_only_if_it_found_one():
    quiet = View(warmed(5, MIDDLE).think(MIDDLE).explain()[0])
    assert (quiet.outline()["asks"], quiet.outline()["namesWins"]) == (False, False)
    assert not any(node.is_leaf for node in quiet.search.walk() if node.ending is None)
    won = nf.Engine().analyse(nf.Classic().play("b2", "b3"), record=True).search
    assert View(won).outline()["namesWins"]
    assert View(nf.Computer(4).think(MIDDLE).explain()[0]).outline()["asks"]
