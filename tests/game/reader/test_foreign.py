"""Other programs' notations."""

import json
import random
from pathlib import Path

import pytest

import ninefold as nf

CASES = json.loads((Path(__file__).parents[2] / "cases" / "notations.json").read_text())
NOTATIONS = ("fen", "ultimattt", "utttai")


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["moves"][:8])
def test_reference_positions_are_read_and_written(case, notation):
    position = nf.Ultimate().play(*case["moves"].split())
    assert nf.parse(case[notation]) == nf.parse(case[notation].swapcase()) == position
    assert nf.notate(position, notation) == case[notation]
    assert nf.notate(nf.parse(case[notation]), notation) == case[notation]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_whole_games_round_trip_even_when_the_last_move_is_unknown(notation):
    chance = random.Random(1)
    for _ in range(4):
        position = nf.Ultimate()
        while True:
            for source in (position, nf.parse(position.text)):
                assert nf.parse(nf.notate(source, notation)) == position
            if not position.moves:
                break
            position = position.play(chance.choice(position.moves))


def test_rules_can_follow_a_notation_that_has_none():
    position = nf.Ultimate(tiebreak="draw").play("e5")
    assert nf.parse(nf.notate(position, "fen") + " tiebreak=draw") == position


def test_utttai_result_reveals_that_no_line_is_a_draw():
    chance = random.Random(0)
    while True:
        position = nf.Ultimate(tiebreak="draw")
        while position.moves:
            position = position.play(chance.choice(position.moves))
        boards = position.boards
        if position.outcome.winner is None and boards.count("X") != boards.count("O"):
            break
    assert nf.parse(nf.notate(position, "uttt.ai")) == position


def test_what_cannot_be_written():
    with pytest.raises(ValueError, match="'fen', 'ultimattt' or 'utttai', not 'sgf'"):
        nf.notate(nf.Ultimate(), "sgf")
    with pytest.raises(TypeError, match="not a Classic"):
        nf.notate(nf.Classic(), "fen")
