import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ninefold as nf
from ninefold.core.rulebook import rulebook
from tests.search.games import Nim, seeds, wander

TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)


def ultimate(forced=None, **boards):
    """X to move, given boards such as b4="XXX......"."""
    position = nf.Ultimate()
    cells = "".join(boards.get(f"b{board}", "." * 9) for board in range(9))
    assert cells.count("X") == cells.count("O")
    return type(position)._from_cells(cells, forced)


WON, LOOSE = "XXX......", "O........"


def test_boards_held_rank_centre_over_corner_over_edge():
    def held(board):
        position = ultimate(**{f"b{board}": WON}, b6=LOOSE, b7=LOOSE, b8=LOOSE)
        return nf.evaluate(position).terms["boards held"]

    assert held(4) > held(0) > held(1) > 0


def test_a_line_of_boards_is_a_threat_only_while_its_last_board_is_open():
    others = {"b3": LOOSE, "b4": LOOSE, "b5": LOOSE}
    open_line = ultimate(b0=WON, b1=WON, b8="OOO......", **others)
    blocked = ultimate(b0=WON, b1=WON, b2="OOO......", **others)
    assert nf.evaluate(open_line).terms["threats of lines of boards"] > 0
    assert nf.evaluate(blocked).terms["threats of lines of boards"] == 0


def test_threats_inside_and_the_board_sent_to_and_a_free_move():
    marks = {"b4": "XX.......", "b0": LOOSE, "b8": LOOSE}
    there, elsewhere, free = (nf.evaluate(ultimate(to, **marks)).terms for to in (4, 2, None))
    assert there["threats inside boards"] == elsewhere["threats inside boards"] > 0
    assert there["board sent to"] > elsewhere["board sent to"] == 0
    assert free["free move"] > there["board sent to"]
    assert there["free move"] == 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.randoms(use_true_random=True), st.sampled_from([TURN, MIRROR]), st.booleans())
def test_ultimate_is_symmetric_and_stays_below_a_win(chance, image, both):
    position = twin = nf.Ultimate(drawn_board="both" if both else "dead")
    while position.outcome is None:
        evaluation = nf.evaluate(position)
        assert evaluation == nf.evaluate(twin)
        assert evaluation.total == sum(evaluation.terms.values())
        assert abs(evaluation.total) < rulebook(position).scale.win / 2
        move = chance.choice(position.moves)
        position, twin = position.play(move), twin.play(9 * image[move // 9] + image[move % 9])


def test_every_estimate_on_three_by_three_is_below_the_slowest_win():
    level = {nf.Classic()}
    while level:
        for evaluation in map(nf.evaluate, level):
            assert abs(evaluation.total) < 1
            assert evaluation.total == pytest.approx(sum(evaluation.terms.values()))
        level = {p.play(move) for p in level for move in p.moves if not p.play(move).outcome}


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.sampled_from([(4, 3), (4, 4), (7, 4), (9, 9), (15, 5)]), seeds, st.integers(1, 40))
def test_larger_boards_count_each_unblocked_line_once(rules, seed, plies):
    position = wander(nf.Classic(*rules), seed, plies)
    size, run, cells = *rules, position.cells
    lead = 0
    for cell in range(size * size):
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            places = [(cell // size + i * down, cell % size + i * right) for i in range(run)]
            if all(0 <= row < size and 0 <= column < size for row, column in places):
                marks = "".join(cells[row * size + column] for row, column in places).strip(".")
                lead += (marks == position.turn) - (marks == "XO".replace(position.turn, ""))
    evaluation = nf.evaluate(position)
    assert evaluation.terms["one in a line"] == lead
    assert abs(evaluation.total) < rulebook(position).scale.win / 2


def test_a_finished_game_is_its_result_and_an_unknown_game_has_no_terms():
    assert nf.evaluate(nf.parse("XXXOO....")).terms == {"result": -10}
    assert nf.evaluate(Nim(5)).total == 0
