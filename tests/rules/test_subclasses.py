"""A subclass that changes a rule is held to its own rules, and never passes for the original."""

import pickle

import cloudpickle
import pytest

import ninefold as nf
from tests.own_games import NoCentre


class Apart(nf.Classic):
    """Not beside the last move, unless nothing else is left. The marks alone do not say that."""

    @property
    def moves(self):
        free, last = super().moves, self.last_move
        return tuple(m for m in free if last is None or abs(m - last) != 1) or free


class Banned(nf.Classic):
    banned = ()

    def __init__(self, banned):
        super().__init__(4, 3)
        self.banned = banned

    @property
    def moves(self):
        return tuple(move for move in super().moves if move not in self.banned)


class NoCorners(nf.Ultimate):
    @property
    def moves(self):
        return tuple(move for move in super().moves if move % 9) or super().moves


def test_a_move_that_it_leaves_out_is_illegal():
    for play in (NoCentre().play, NoCentre().play("a1").play, nf.Game(NoCentre()).play):
        for move in (4, "b2"):
            with pytest.raises(nf.IllegalMoveError, match="not a legal move in this NoCentre"):
                play(move)
    with pytest.raises(nf.IllegalMoveError):
        NoCentre().play("a1", "b2")
    assert cloudpickle.loads(cloudpickle.dumps(NoCentre().play(0))) == NoCentre().play(0)


def test_its_own_fields_are_carried_from_move_to_move():
    assert 5 not in pickle.loads(pickle.dumps(Banned((5,)))).play(0, 1).moves


def test_it_is_not_saved_or_printed_as_the_original(tmp_path):
    game = nf.Game(NoCentre())
    game.play("a1", "c3")
    game.save(tmp_path / "game.txt")
    with pytest.raises(nf.ParseError, match=r"'NoCentre'.*start="):
        nf.load(tmp_path / "game.txt")
    assert nf.load(tmp_path / "game.txt", NoCentre()).position == game.position
    with pytest.raises(nf.ParseError, match="a subclass with its own rules"):
        nf.parse(game.position.text)
    assert game.position != nf.Classic().play("a1", "c3")


def test_a_table_does_not_confuse_positions_that_differ_in_their_last_move():
    for move, score in nf.heatmap(Apart().play(0)).scores.items():
        assert score.value == nf.minimax(Apart().play(0), moves=[move]).value


@pytest.mark.parametrize("position", [Banned((5, 6, 9, 10)), NoCorners()])
def test_the_engine_never_answers_for_it(position):
    assert nf.Engine().analyse(position, depth=2).score.source == "search"
    assert nf.Computer(8, seconds=0.1)(position) in position.moves
    assert "cost" not in nf.heatmap(position, 1).layers
    with pytest.raises(TypeError, match="the engine plays"):
        nf.heatmap(position, engine=True)
    with pytest.raises(TypeError, match="forcing rule"):
        nf.forcing(position, 1)


def test_a_subclass_that_changes_no_rule_is_still_the_original():
    class Chatty(nf.Classic):
        def greeting(self):
            return "hello"

    game = nf.Game(Chatty())
    game.play("b2")
    assert nf.parse(game.text) == game.position == nf.Classic().play("b2")


def test_another_order_of_turns_is_refused():
    class NoughtsFirst(nf.Classic):
        turn = property(lambda self: "XO".replace(self._turn, ""))

    with pytest.raises(TypeError, match="X and O take turns"):
        nf.heatmap(NoughtsFirst())


def test_its_own_line_names_and_private_fields_count():
    class Corners(nf.Classic):
        @property
        def outcome(self):
            won = self.cells[0] == self.cells[2] == "X"
            return nf.Outcome("X", line=[(0, 0), (0, 2)]) if won else super().outcome

        def name(self, move):
            return str(move + 1)

    game = nf.Game(Corners())
    game.play("1", "5", "3")
    assert 'class="winning' in game.position._repr_svg_()
    first, second = Corners(), Corners()
    first._secret = 1
    assert first != second


def test_a_record_is_refused_under_other_fields(tmp_path):
    nf.Game(Banned((5,))).save(tmp_path / "game.txt")
    with pytest.raises(nf.ParseError, match="this game began at"):
        nf.load(tmp_path / "game.txt", Banned((6,)))
