import json

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances
from traitlets import TraitError

import ninefold as nf
from ninefold.explain.observed import ObservedSearch
from tests.search.games import TEXTBOOK, Nim


@pytest.fixture
def explore():
    opened = []

    def explore(*arguments, **options):
        opened.append(nf.explore(*arguments, **options))
        return opened[-1]

    yield explore
    for explorer in opened:
        assert explorer.error == ""
        explorer.close()


def test_step_and_node_follow_each_other(explore):
    search = nf.alphabeta(TEXTBOOK)
    explorer, seen = explore(search), []
    explorer.observe(lambda change: seen.append(change.new), "node")
    assert (explorer.step, explorer.node) == (0, search.root)
    explorer.step = 13
    assert (explorer.step, explorer.node) == (13, search[1])
    explorer.node = search[2, 1]
    assert explorer.step == 18
    explorer.node = (0,)
    assert explorer.step == 1
    explorer.step = -1
    assert explorer.step == 24
    assert seen == [search[1], search[2, 1], search[0], search.root]


def test_step_can_be_linked(explore):
    explorer, slider = explore(nf.alphabeta(TEXTBOOK)), ipywidgets.IntSlider(max=24)
    ipywidgets.link((slider, "value"), (explorer, "step"))
    slider.value = 11
    assert explorer.node.path == (1, 0)
    explorer.node = 2
    assert slider.value == 15


@pytest.mark.parametrize(
    ("trait", "value", "words"),
    [
        ("step", 25, "from 0 to 24"),
        ("node", (1, 2), "was pruned"),
        ("node", nf.minimax(TEXTBOOK).root, "another search"),
    ],
)
def test_a_bad_place_is_refused_and_nothing_moves(explore, trait, value, words):
    explorer = explore(nf.alphabeta(TEXTBOOK), step=3)
    with pytest.raises(TraitError, match=words):
        setattr(explorer, trait, value)
    assert (explorer.step, explorer.node.path) == (3, (0,))


def test_only_a_search_can_be_explored():
    with pytest.raises(TypeError, match=r"nf\.alphabeta"):
        nf.explore(nf.Classic())


def test_the_board_tells_imagined_moves_from_real_ones(explore):
    explorer = explore(nf.alphabeta(nf.Ultimate().play("e5"), 2))
    explorer.node = ("d6", "b9")
    assert explorer.board.position == nf.Ultimate().play("e5", "d6", "b9")
    assert explorer.board.imagined == (36, 1)
    assert explore(nf.minimax(Nim(3))).board is None


def test_it_can_open_with_its_board_turned(explore):
    search = nf.alphabeta(nf.Ultimate().play("a9"), 1)
    plain, turned = explore(search, step=1), explore(search, step=1, rotation=90)
    assert (turned.board.rotation, turned._outlines[0]["turns"]) == (90, 1)
    assert turned._frame["step"]["text"] != plain._frame["step"]["text"]
    plain.board.rotation = 90
    assert (plain._frame["step"], plain._outlines) == (turned._frame["step"], turned._outlines)


@pytest.mark.parametrize("rotation", ["left", None, True, float("nan")])
def test_a_bad_rotation_is_refused_even_with_no_board(rotation):
    with pytest.raises(ValueError, match="rotation must be a finite number of degrees"):
        nf.explore(nf.alphabeta(TEXTBOOK), rotation=rotation)


def test_what_is_sent_does_not_grow_with_the_tree(explore):
    search = nf.alphabeta(nf.Classic())
    explorer = explore(search)
    for step in range(0, len(search.steps), 4999):
        explorer.step = step
        assert sum(map(len, explorer._frame["families"].values())) <= 45
        assert len(json.dumps(explorer._frame)) < 12_000


def test_a_game_that_cannot_be_shown_is_reported_and_the_explorer_goes_on(explore):
    class Shy(Nim):
        def play(self, move):
            return Shy(self.stones - move)

        def _repr_svg_(self):
            return {3: "<svg/>"}[self.stones]

    explorer = explore(nf.minimax(Shy(3)))
    first = explorer._frame
    explorer._receive(explorer, {"action": "go", "step": 1}, [])
    assert (explorer.error, explorer.step) == ("KeyError: 2", 0)
    assert explorer._frame["serial"] > first["serial"]
    assert explorer._frame["step"]["drawing"] == "<svg/>"
    explorer.error = ""


def test_a_search_of_one_node_opens(explore):
    assert "There is nothing to search" in explore(nf.minimax(Nim(0)))._frame["step"]["text"]


def test_an_observed_search_opens_beside_its_reference(explore):
    seen = ObservedSearch(TEXTBOOK, [(0, 1, "O"), (1, 0, "X"), (1, 1, "X")], name="mine")
    seen.reference, seen.opening_step, seen.note = nf.alphabeta(TEXTBOOK), 3, "They part here."
    explorer = explore(seen)
    assert (explorer.node.path, explorer.note) == ((1, 1), "They part here.")
    assert "the other 2 moves are skipped" in explorer._frame["beside"]["text"]


def test_it_saves_a_picture_and_closes_all_that_it_opened():
    before = set(_instances)
    explorer = nf.explore(nf.alphabeta(nf.Classic(), 2))
    data, _ = explorer._repr_mimebundle_()
    assert data["text/plain"] == "<Explorer of alpha-beta, depth 2: step 0 of 80>"
    assert data["image/svg+xml"].startswith("<svg")
    explorer.close()
    assert set(_instances) <= before
