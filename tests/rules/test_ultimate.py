import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ninefold as nf
from tests.reference import cases, rules_case

CASES = cases("ultimate-rules")


def reached(case):
    return nf.Ultimate(**case["rules"]).play(*case["moves"].split())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_reference_games(case):
    position = reached(case)
    assert position.boards == case["big_board"]
    if "winner" in case:
        assert (position.outcome.winner or "draw") == case["winner"]
        assert position.moves == ()
        assert (position.outcome.line is None) == (
            case["about"].startswith("no line") or case["winner"] == "draw"
        )
    else:
        assert (position.outcome, position.forced) == (None, None)
        assert [position.name(move) for move in position.moves] == case["legal"].split()
        assert [nf.perft(position, depth) for depth in (1, 2, 3, 4)] == case["perft"]


def test_move_sequences_from_the_empty_board():
    counts = [nf.perft(nf.Ultimate(), depth) for depth in range(7)]
    assert counts == [1, 81, 720, 6_336, 55_080, 473_256, 4_020_960]


def test_names():
    start = nf.Ultimate()
    assert " ".join(map(start.name, (0, 8, 9, 40, 60, 80))) == "a9 c7 d9 e5 a1 i1"
    assert start.play("E5 ") == start.play(40) == start.play(np.int64(40))


def test_a_win_on_count_says_so():
    reason = reached(rules_case("no line: more boards")).outcome.reason
    assert reason == "nobody has a line, and X has more boards, 5 to 3"


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (
            nf.Ultimate().play("e5"),
            "a9",
            "^e5 sent you to the centre board; a9 is in the top-left board$",
        ),
        (nf.parse(nf.Ultimate().play("e5").text), "a9", "^you must play in the centre board; a9"),
        (nf.Ultimate().play("e5"), "e5", "^e5 is already taken by X$"),
        (reached(rules_case("sent to a won")), "a1", "bottom-left board, which O has already won"),
        (reached(rules_case("line of boards")), "a8", "after the game's end: O has three boards"),
        *(
            (nf.Ultimate(), bad, "is not a cell")
            for bad in ("j1", "", 81, -1, 4.0, True, None, [4])
        ),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(position, move, message):
    before = position.text
    with pytest.raises(nf.IllegalMoveError, match=message):
        position.play(move)
    assert position.text == before


@pytest.mark.parametrize("option", ["tiebreak", "drawn_board"])
def test_unknown_rules_are_refused(option):
    with pytest.raises(ValueError, match=f"{option} must be"):
        nf.Ultimate(**{option: "sometimes"})


def test_positions_are_immutable_and_rules_count_in_equality():
    with pytest.raises(AttributeError):
        nf.Ultimate().turn = "O"
    assert len({nf.Ultimate(), nf.Ultimate(), nf.Ultimate("draw"), nf.Classic(9)}) == 3


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(["count", "draw"]), st.sampled_from(["dead", "both"]), st.integers())
def test_what_holds_throughout_any_game(tiebreak, drawn_board, seed):
    position, chance = nf.Ultimate(tiebreak, drawn_board), random.Random(seed)
    while position.outcome is None:
        move = chance.choice(position.moves)
        after = position.play(move)
        assert after.cells[move] == position.turn != after.turn
        if after.outcome is None:
            assert after.forced == (move % 9 if after.boards[move % 9] == "." else None)
            assert list(after.moves) == [
                m
                for m in range(81)
                if after.cells[m] == after.boards[m // 9] == "." and after.forced in (None, m // 9)
            ]
        for twin in (nf.parse(after.text), pickle.loads(pickle.dumps(after))):
            assert (twin, hash(twin), twin.outcome) == (after, hash(after), after.outcome)
        position = after


def test_random_games_agree_with_openspiel():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")
    game, chance = pyspiel.load_game("ultimate_tic_tac_toe"), random.Random(0)
    for _ in range(500):
        ours, theirs = nf.Ultimate(tiebreak="draw"), game.new_initial_state()
        while ours.outcome is None:
            assert "XO"[theirs.current_player()] == ours.turn
            move = chance.choice(ours.moves)
            if ours.forced is None:
                assert theirs.legal_actions() == sorted({m // 9 for m in ours.moves})
                theirs.apply_action(move // 9)
            assert theirs.legal_actions() == [m % 9 for m in ours.moves if m // 9 == move // 9]
            theirs.apply_action(move % 9)
            ours = ours.play(move)
        assert theirs.is_terminal()
        assert theirs.returns()[0] == {"X": 1, "O": -1, None: 0}[ours.outcome.winner]


@pytest.mark.parametrize(
    ("move", "spoken", "saved"),
    [
        ("e6", "top-middle", "top"),
        ("d5", "middle-left", "left"),
        ("f5", "middle-right", "right"),
        ("e4", "bottom-middle", "bottom"),
    ],
)
def test_an_edge_board_has_a_name_for_sentences_and_one_for_saving(move, spoken, saved):
    position = nf.Ultimate().play(move)
    assert str(position).endswith(f"O to move in the {spoken} board")
    assert f" forced={saved} " in position.text
    with pytest.raises(nf.IllegalMoveError, match=f"sent you to the {spoken} board"):
        position.play("a9")
    for name in (spoken, spoken.replace("-", " "), saved):
        assert nf.parse(str(position).replace(spoken, name)) == position
    assert nf.parse(position.text.replace(f"={saved}", f"={spoken}")) == position
    with pytest.raises(nf.ParseError, match="no mark of X's"):
        nf.parse(str(nf.Ultimate().play("e5")).replace("centre", spoken))
