import pytest

import ninefold as nf


def test_undo_and_redo():
    game = nf.Game()
    game.play("e5", "d6", "a9")
    game.undo()
    game.undo()
    assert (game.moves, game.undone) == ((40,), (36, 0))
    assert game.position == nf.Ultimate().play(40)
    game.redo()
    assert game.moves == (40, 36)


def test_a_new_move_forgets_what_was_undone():
    game = nf.Game(nf.Classic())
    game.play(0, 1)
    game.undo()
    game.play(2)
    assert (game.moves, game.undone, game.position.cells) == ((0, 2), (), "X.O......")


def test_an_illegal_move_changes_nothing():
    game = nf.Game(nf.Classic())
    game.play(0, 1)
    game.undo()
    with pytest.raises(nf.IllegalMoveError, match="already taken"):
        game.play(4, 4)
    assert (game.moves, game.undone) == ((0,), (1,))


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_stepping_off_the_end(step):
    with pytest.raises(IndexError, match=f"no move to {step}"):
        getattr(nf.Game(), step)()


@pytest.mark.parametrize("start", [nf.Ultimate, "e5", 3])
def test_a_game_needs_a_position(start):
    with pytest.raises(TypeError, match="starts from a position"):
        nf.Game(start)
