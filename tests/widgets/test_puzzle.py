import pytest
from traitlets import TraitError

import ninefold as nf


@pytest.fixture
def view():
    opened = nf.puzzles().widget()
    yield opened
    opened.close()


def click(view, move):
    view.board._do_click(move, view.board._serial)


def win(view):
    while view._state["mood"] != "solved":
        click(view, view._heat.best[0])


@pytest.mark.parametrize("index", [0, 9, 12, 23])
def test_the_trap_is_refuted_and_the_solution_wins(view, index):
    view.index, puzzle = index, view.puzzles[index]
    click(view, puzzle.traps[0])
    assert view._state["mood"] == "trapped"
    assert view.board.position.outcome.winner not in (None, puzzle.position.turn)
    assert view.board.imagined[0] == puzzle.traps[0]
    view._do_take_back()
    assert view.board.position == puzzle.position
    win(view)
    marks = puzzle.position.cells.count(".") - view.board.position.cells.count(".")
    assert (view.board.position.outcome.winner, marks) == (puzzle.position.turn, puzzle.plies)
    assert view.solved == {index}


def test_a_puzzle_whose_answer_was_shown_does_not_count(view):
    view._do_reveal()
    assert view.board.overlay.cells[view.puzzles[0].solution].best
    win(view)
    assert view.solved == set()


def test_there_must_be_a_puzzle_to_show(view):
    with pytest.raises(TraitError, match="from 0 to 23"):
        view.index = 24
    with pytest.raises(ValueError, match="no puzzles"):
        nf.puzzles()[:0].widget()
