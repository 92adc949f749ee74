"""Programs keep working, and saved data keeps opening. Commit 5d49f71 wrote the files in data/."""

import json
import pickle

import pytest
from ipywidgets import Widget

import ninefold as nf
from tests.released.observations import (
    DATA,
    answer,
    games,
    members,
    parameters,
    questions,
    specimens,
)


def saved(name):
    return json.loads((DATA / f"{name}.json").read_text())


def assert_still_takes(now, then, name):
    """The old parameters stand where they stood, and any new one is optional."""
    positional = [each for each in then if each[1].startswith("POSITIONAL")]
    assert now[: len(positional)] == positional, name
    assert [each for each in then if each not in now] == [], name
    assert [each for each in now if each not in then and each[2] is None] == [], name


def test_every_function_takes_the_same_arguments_with_the_same_defaults():
    surface = saved("surface")
    assert set(surface["names"]) <= set(nf.__all__)
    for name, then in surface["functions"].items():
        assert_still_takes(parameters(getattr(nf, name)), then, name)


def test_every_object_keeps_its_attributes_methods_and_traits():
    objects = specimens()
    for kind, released in saved("surface")["members"].items():
        for name, now in members(objects[kind], released).items():
            if isinstance(released[name], list):
                assert_still_takes(now, released[name], f"{kind}.{name}")
            else:
                assert now == released[name], f"{kind}.{name}"
    Widget.close_all()


@pytest.mark.parametrize("name", questions())
def test_the_answers_are_the_same(name):
    assert answer(questions()[name]) == saved("answers")[name]


@pytest.mark.parametrize("name", games())
def test_a_record_opens_whole_and_is_written_the_same(name):
    loaded, expected = nf.load(DATA / f"{name}.txt"), games()[name]
    assert (loaded.positions, loaded.players) == (expected.positions, expected.players)
    assert loaded.text == (DATA / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("name", games())
def test_a_position_line_opens_and_is_written_the_same(name):
    lines, expected = saved("position-lines")[name], games()[name].positions[::9]
    assert tuple(map(nf.parse, lines)) == expected
    assert [position.text for position in expected] == lines


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickled_positions_and_games_open_and_play_on(protocol):
    opened = pickle.loads((DATA / f"protocol-{protocol}.pickle").read_bytes())
    for name, expected in games().items():
        game = opened["games"][name]
        for part in ("positions", "moves", "undone", "players", "outcome", "text"):
            assert getattr(game, part) == getattr(expected, part), (name, part)
        for each in (game, expected):
            each.undo()
            each.play(each.position.moves[-1])
        assert str(game.position) == str(expected.position)
        assert nf.alphabeta(game.position, 1).value == nf.alphabeta(expected.position, 1).value
    assert opened["narrowed"].cells == games()["gomoku"].position.cells
