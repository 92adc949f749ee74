import pytest

import ninefold as nf
from tests.analysis.positions import GAME


def takes_a_board(position, move):
    return position.play(move).boards.count(position.turn) > position.boards.count(position.turn)


def check(puzzle):
    position = puzzle.position
    scores = nf.heatmap(position).scores
    taking = [move for move in position.moves if takes_a_board(position, move)]
    assert taking
    assert list(puzzle.traps) == taking
    assert {scores[move].result for move in taking} == {"loss"}
    assert [move for move in scores if scores[move].result == "win"] == [puzzle.solution]


@pytest.mark.parametrize("puzzle", nf.puzzles())
def test_both_solvers_prove_each_bundled_puzzle(puzzle):
    check(puzzle)
    solved = nf.solve(puzzle.position)
    assert (solved.move, solved.score.result, solved.score.plies) == (
        puzzle.solution,
        "win",
        puzzle.plies,
    )
    for trap in puzzle.traps:
        assert nf.solve(puzzle.position.play(trap)).score.result == "win"


def test_the_bundled_set_is_what_the_finder_finds():
    bundled = nf.puzzles()
    assert len({puzzle.position for puzzle in bundled}) == 24
    assert [puzzle.plies for puzzle in bundled] == sorted(puzzle.plies for puzzle in bundled)
    assert nf.find_puzzles(1)[0] in bundled
    assert repr(bundled[:2]) == "<2 puzzles in which winning a small board loses>"


def test_the_finder_keeps_to_the_start_s_rules():
    (puzzle,) = nf.find_puzzles(1, seed=1, start=nf.Ultimate(tiebreak="draw"))
    assert puzzle.position.tiebreak == "draw"
    check(puzzle)


def test_the_finder_gives_up_where_there_is_nothing_to_find():
    with pytest.raises(ValueError, match="held no new puzzle"):
        nf.find_puzzles(1, start=GAME.positions[-2])
    with pytest.raises(ValueError, match="1 or more"):
        nf.find_puzzles(0)
    with pytest.raises(TypeError, match="Ultimate position"):
        nf.find_puzzles(start=nf.Classic())
