"""Predict: every question has choices, and nothing but the search tells which is right."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings

import ninefold as nf
from ninefold.explain.view import View
from tests.search.games import TEXTBOOK, conventions, problems


def questions(search, negamax=False):
    view = View(search, negamax)
    return [data["ask"] for data in map(view.step, search.steps) if "ask" in data]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(problems, conventions)
def test_every_question_has_wrong_answers_and_each_step_knows_the_next(problem, convention):
    for search in (problem.search(**convention), problem.search(nf.minimax)):
        view = View(search, negamax=convention["table"])
        steps = random.Random(0).sample(list(search.steps), len(search.steps))
        shown = {step.number: view.step(step) for step in steps}
        following = None
        for number in reversed(range(len(steps))):
            assert shown[number].get("question") == following
            if ask := shown[number].get("ask"):
                following, node = number, search.steps[ask["reveal"]].node
                assert 2 <= len(set(ask["choices"])) == len(ask["choices"]) <= 5
                if "What value" in ask["prompt"]:
                    assert ask["choices"][ask["answer"]] == view.node(node)["value"][2:]


@pytest.mark.parametrize(
    ("search", "choices"),
    [
        (nf.minimax(nf.Tree([4, 4])), {"4", "−4", "8"}),
        (nf.minimax(nf.Tree([0, 0])), {"0", "1", "−1"}),
        (nf.minimax(nf.Tree([0.3, 0.1 + 0.2])), {"0.3", "−0.3", "0.6"}),
        (nf.minimax(nf.parse("X.XOXO.O."), moves=["b3", "a1"]), {"9", "−9", "8"}),
        (nf.minimax(nf.parse("XOXXOO.X."), moves=["a1", "c1"]), {"0", "−8"}),
        (nf.minimax(nf.parse("XOXXO.OX.")), {"0", "9", "−9"}),
    ],
)
def test_the_choices_at_the_root(search, choices):
    assert [set(ask["choices"]) for ask in questions(search)] == [choices]


def test_the_answer_has_no_favourite_place():
    chance, places = random.Random(1), Counter()
    for _ in range(150):
        (ask,) = questions(nf.minimax(nf.Tree(chance.sample(range(20), 3))))
        places[ask["answer"]] += 1
    assert all(35 <= places[place] <= 65 for place in range(3))


def test_always_picking_one_place_fails_on_the_textbook_tree():
    places = Counter(ask["answer"] for ask in questions(nf.minimax(TEXTBOOK)))
    assert (places.total(), max(places.values())) == (4, 2)


def test_the_choices_do_not_show_whether_fail_hard_clamps():
    soft, hard = (questions(nf.alphabeta(TEXTBOOK, fail_soft=each))[-2] for each in (True, False))
    assert soft["prompt"] == "That was MIN's last move at D. What value does MIN return?"
    assert soft["choices"] == hard["choices"]
    assert [ask["choices"][ask["answer"]] for ask in (soft, hard)] == ["2", "3"]


def test_a_cut_off_is_asked_about_just_as_its_absence_is():
    cut, on = (questions(nf.alphabeta(nf.Tree([3, [leaf, 9]])))[0] for leaf in (2, 4))
    assert cut["prompt"] == on["prompt"] == "After B1, MIN has 1 move left at B. What now?"
    assert cut["choices"] == on["choices"]
    assert [ask["choices"][ask["answer"]] for ask in (cut, on)] == ["Cut off", "Search on"]
