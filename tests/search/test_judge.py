"""Users' own functions and games: what is accepted, and what is said when it is not."""

import math
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest

import ninefold as nf
from ninefold.core.errors import SearchTooLargeError
from ninefold.core.rulebook import rulebook
from tests.search.games import TEXTBOOK, Nim, scored_moves

WIN_AT_B1 = nf.parse("XOX.O.X..")


@pytest.mark.parametrize("search", [nf.minimax, nf.alphabeta])
@pytest.mark.parametrize("size", [5, 100, 999_999, 1e9, 1e300, 10**40])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_win_outranks_any_estimate(search, size, sign):
    found = search(WIN_AT_B1, depth=1, evaluate=lambda position: sign * size)
    assert (found.move, found.score.result, found.score.plies) == (7, "win", 1)
    assert found[3].value == -sign * size
    assert repr(found)


@pytest.mark.parametrize("size", [100, 1e12])
def test_any_estimate_outranks_a_loss(size):
    must_block = nf.Classic().play("a3", "b2", "b3")
    assert nf.alphabeta(must_block, 2, lambda position: -size).move == 2
    scores = {
        move: each.score for move, each in scored_moves(must_block, 2, lambda p: -size).items()
    }
    assert scores.pop(2) == nf.Score(-size)
    assert {(score.result, score.plies) for score in scores.values()} == {("loss", 2)}


def test_a_search_to_the_end_keeps_the_small_scale_whatever_the_function():
    assert nf.alphabeta(WIN_AT_B1, evaluate=lambda position: 1e9).value == 9
    assert nf.alphabeta(WIN_AT_B1, depth=9, evaluate=lambda position: 1e9).value == 9


@pytest.mark.parametrize("depth", [1, 2])
def test_an_evaluation_is_for_the_side_to_move_and_may_have_terms(depth):
    search = nf.minimax(Nim(20), depth, lambda nim: {"tempo": 2, "luck": 1})
    sign = 1 if depth == 2 else -1
    assert search.value == 3 * sign
    assert search[search.best_line].evaluation.terms == {"tempo": 2 * sign, "luck": sign}


@pytest.mark.parametrize("answer", [np.float32(0.5), Fraction(1, 2), np.int64(2), True])
def test_any_kind_of_number_is_an_estimate(answer):
    assert nf.minimax(Nim(20), 2, lambda nim: answer).value == answer


def test_terms_that_have_changed_are_not_shown():
    answers = iter(range(100))
    leaf = nf.minimax(Nim(20), 2, lambda nim: {"luck": next(answers)})[1, 1]
    assert leaf.evaluation.terms == {"estimate": 0}


@pytest.mark.parametrize("answer", [None, "3", math.nan, math.inf, {"a": None}])
def test_a_bad_estimate_names_the_position(answer):
    with pytest.raises(ValueError, match=r"evaluate gave .* for Nim\(stones=8.*finite number"):
        nf.alphabeta(Nim(9), 1, lambda nim: answer)


@pytest.mark.parametrize("order", [lambda p: [0], lambda p: None, lambda p: [0, 0, 1]])
def test_an_order_must_keep_every_move(order):
    with pytest.raises(ValueError, match="each legal move once"):
        nf.alphabeta(TEXTBOOK, order=order)


class Mutating(Nim):
    def play(self, move):
        return self


class Stuck(Nim):
    outcome = None


class DrawAsWinner(Nim):
    outcome = nf.Outcome("draw")


class MovesAsMethod(Nim):
    def moves(self):
        return [1]


class WinnerAsOutcome(Nim):
    outcome = property(lambda self: None if self.stones else "Red")

    def play(self, move):
        return WinnerAsOutcome(self.stones - move)


@dataclass
class Endless:
    turn = "X"
    moves = (0,)
    outcome = None

    def play(self, move):
        return Endless()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: nf.minimax([[1, 2]]), TypeError, r"nf\.Tree"),
        (lambda: nf.minimax("XOX.O.X.."), TypeError, r"nf\.parse"),
        (lambda: nf.minimax(nf.Classic), TypeError, r"write Classic\(\)"),
        (lambda: nf.minimax(3), TypeError, "int has no turn"),
        (lambda: nf.minimax(Mutating(3)), TypeError, "must return a new position"),
        (lambda: nf.minimax(MovesAsMethod(3)), TypeError, "@property"),
        (lambda: nf.minimax(WinnerAsOutcome(3)), TypeError, r"nf\.Outcome"),
        (lambda: nf.minimax(DrawAsWinner(3)), ValueError, r"a draw is nf\.Outcome\(None\)"),
        (lambda: nf.minimax(Stuck(0)), ValueError, "no moves, but its outcome is None"),
        (lambda: nf.minimax(TEXTBOOK, -1), ValueError, "depth must"),
        (lambda: nf.minimax(TEXTBOOK, 2.5), ValueError, "depth must"),
        (lambda: nf.minimax(TEXTBOOK, 1, 3), TypeError, "evaluate must"),
        (lambda: nf.minimax(TEXTBOOK, max_nodes=0), ValueError, "max_nodes must"),
        (lambda: nf.alphabeta(TEXTBOOK, order="best"), TypeError, r"nf\.best_first"),
        (lambda: nf.alphabeta(TEXTBOOK, fail_soft="no"), TypeError, "fail_soft must"),
        (lambda: nf.alphabeta(Endless(), 2, table=True), TypeError, "__hash__"),
        (lambda: nf.alphabeta(Endless()), SearchTooLargeError, "250 moves.*depth=6"),
        (lambda: nf.alphabeta(Endless(), order=nf.best_first), SearchTooLargeError, "250 moves"),
    ],
)
def test_a_slip_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("order", [None, nf.best_first])
def test_a_search_too_large_states_its_limit_and_the_cure(order):
    with pytest.raises(SearchTooLargeError, match=r"limit of 2,000 nodes.*depth=4.*max_nodes="):
        nf.alphabeta(nf.Ultimate(), order=order, max_nodes=2000)


def test_ultimate_with_no_depth_stops_at_the_stated_limit():
    with pytest.raises(nf.SearchTooLargeError, match="600,000 nodes"):
        nf.alphabeta(nf.Ultimate())
    assert rulebook(nf.Classic(15, 5)).recorded_nodes == 100_000


def test_the_limit_is_exact_and_can_be_raised():
    with pytest.raises(SearchTooLargeError):
        nf.minimax(TEXTBOOK, max_nodes=12)
    assert nf.minimax(TEXTBOOK, max_nodes=13).nodes == 13


def test_the_deepest_tree_allowed_can_be_searched_and_drawn():
    nested = 1
    for _ in range(100):
        nested = [nested]
    search = nf.alphabeta(nf.Tree(nested), order=nf.best_first)
    assert (search.value, len(search.best_line)) == (1, 100)
    assert search.to_svg().endswith("</svg>")


def test_the_whole_of_three_by_three_records_in_under_150_megabytes():
    script = (
        "import ninefold as nf, psutil\n"
        "search = nf.minimax(nf.Classic())\n"
        "print(search.nodes, search.leaves, search.steps[-1].kind)\n"
        "print(psutil.Process().memory_info().rss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    facts, memory = done.stdout.splitlines()
    assert facts == "549946 255168 return"
    assert int(memory) < 150e6
