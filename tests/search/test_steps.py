"""Steps, their sentences, and what the explorer is told about them."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings

import ninefold as nf
from ninefold.explain.view import View
from tests.search.games import TEXTBOOK, Maze, Nim, conventions, problems


def expected_steps(node):
    if not node.children:
        yield "table" if node.transposition else "leaf", node, None
        return
    yield "enter", node, None
    for child in node.children:
        yield from expected_steps(child)
        yield "update", node, child
    yield "cutoff" if node.pruned else "return", node, None


def sentences(search, negamax=False):
    view = View(search, negamax)
    return [view.step(step)["text"] for step in search.steps]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(problems, conventions)
def test_steps_replay_the_search_that_was_made(problem, convention):
    search = problem.search(**convention)
    steps = list(search.steps)
    assert [(s.kind, s.node, s.child) for s in steps] == list(expected_steps(search.root))
    for step, following in pairwise(steps):
        if following.node.parent == step.node:
            assert (step.alpha, step.beta) == (following.node.alpha, following.node.beta)
        if step.kind == "cutoff":
            assert step.alpha > step.beta or (
                step.alpha == step.beta and convention["prune_on_equal"]
            )


@settings(derandomize=True, deadline=None, max_examples=80)
@given(problems, conventions)
def test_the_explorer_is_told_only_what_is_true(problem, convention):
    search = problem.search(**convention)
    scale, steps = search.judge.scale, list(search.steps)
    for view in View(search), View(search, negamax=True):
        for step in steps:
            data = view.step(step)
            assert re.fullmatch(r"[^{}]+\.", data["text"])
            assert "None" not in data["text"]
            assert data["lines"]
            later = [each.number for each in steps[step.number + 1 :] if each.kind == "cutoff"]
            assert data.get("cutoff") == next(iter(later), None)
            if ask := data.get("ask"):
                revealed = steps[ask["reveal"]]
                assert revealed.node == step.node.parent
                if ask["choices"] == ["Search on", "Cut off"]:
                    assert (revealed.kind == "cutoff") == (ask["answer"] == 1)
                else:
                    assert ask["choices"][ask["answer"]] in view.node(revealed.node)["value"]
    for node in search.walk():
        truth, family = problem.truth(node.position, node.depth), View(search).family(node)
        json.dumps(family, allow_nan=False)
        for after in (each["after"] for each in family if "sure" in each.get("after", ())):
            sure = search.node(after["lead"]).value
            assert after["sure"] == f"{'≥' if node.is_max else '≤'} {scale.label(sure)}"
            assert truth >= sure if node.is_max else truth <= sure


def test_the_textbook_cut_off_in_both_conventions():
    search = nf.alphabeta(TEXTBOOK)
    assert sentences(search)[13] == (
        "MIN can already hold MAX to 2 at C, and MAX has 3 from B, "
        "so the other 2 moves are skipped."
    )
    assert sentences(search, negamax=True)[13] == (
        "MIN can already get −2 at C, and MAX can hold MIN to −3 with B, "
        "so the other 2 moves are skipped."
    )
    assert "worth at most 2 to MAX: no gain" in sentences(search)[14]
    assert "no move left to skip" in sentences(search)[21]
    assert "fail-hard returns 3" in sentences(nf.alphabeta(TEXTBOOK, fail_soft=False))[13]


def test_negamax_turns_values_bounds_and_windows_round():
    search = nf.alphabeta(TEXTBOOK)
    usual, turned = (View(search, negamax).node(search[1]) for negamax in (False, True))
    assert (usual["value"], usual["window"]) == ("≤ 2", ("3", "∞"))
    assert (turned["value"], turned["window"]) == ("≥ −2", ("−∞", "−3"))


def test_a_deep_cut_off_names_the_move_far_above():
    search = nf.alphabeta(nf.Tree([5, [[[4, 9], 8]]]))
    assert any("has 5 from A1, 3 levels up" in each for each in sentences(search))


def test_ultimate_says_where_each_move_sends_the_reply():
    position = nf.Ultimate().play("d6", "b8", "e6", "e8")
    said = " ".join(sentences(nf.minimax(position, 2)))
    assert "X tries 1. d4, which sends O to the bottom-left board;" in said
    assert "X tries 1. f6, which wins the centre board and sends O to the top-right board;" in said
    assert "O tries 2. h8, which gives X a free move, as the centre board is closed;" in said


def test_sides_keep_their_own_names_and_a_second_move_is_said():
    said = " ".join(sentences(nf.alphabeta(Nim(5), table=True)))
    assert "Red tries take 1 (B); Blue has 3 moves" in said
    assert "so the table answers" in said
    assert not re.search(r"\b[XO]\b", said)
    search = nf.minimax(Maze(3))
    assert "and moves again" in " ".join(sentences(search))
    assert any("same mover" in line for line in View(search, negamax=True).outline()["code"])


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({}, "if α ≥ β: break"),
        ({"prune_on_equal": False}, "if α > β: break"),
        ({"fail_soft": False}, "clamp"),
        ({"table": True}, "store best in the table"),
    ],
)
def test_the_pseudocode_follows_the_convention(options, line):
    assert any(line in each for each in View(nf.alphabeta(TEXTBOOK, **options)).outline()["code"])
    assert not any(line in each for each in View(nf.minimax(TEXTBOOK)).outline()["code"])


def test_a_search_of_one_move_says_so():
    said = sentences(nf.alphabeta(nf.Classic(), 2, moves=["a3"]))
    assert said[0].startswith("X looks only at a3 (B)")
    assert said[-1].startswith("The search is over: X can play a3 (B)")


def test_steps_are_a_sequence():
    steps = nf.alphabeta(TEXTBOOK).steps
    assert (len(steps), steps[-1], steps[1:3]) == (25, steps[24], [steps[1], steps[2]])
    assert repr(steps[2]).startswith("<Step 2, leaf: MIN tries B1")
    with pytest.raises(IndexError, match="from 0 to 24"):
        steps[25]
