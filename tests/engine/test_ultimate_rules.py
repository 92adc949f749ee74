"""The compiled rules against the plain ones."""

import json
from pathlib import Path

import pytest

import ninefold as nf
from ninefold.engine.ultimate import root
from ninefold.engine.ultimate.records import FREE, PLAYING
from ninefold.engine.ultimate.searcher import Searcher
from tests.engine.ultimate_games import RULE_NAMES, RULES, random_game

PUBLISHED = [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408]
CASES = json.loads((Path(__file__).parents[1] / "cases/ultimate-rules.json").read_text())
STATE = "mine theirs won lost drawn my_threats their_threats my_decisive their_decisive forced"


def placed(position):
    searcher = Searcher(0.01)
    root.set_root(searcher.tables, searcher.work, position)
    return searcher.tables, searcher.work


def result_for_mover(position):
    if position.outcome is None:
        return PLAYING
    winner = position.outcome.winner
    return 0 if winner is None else 1 if winner == position.turn else -1


def follow(positions):
    """Play a game in compiled code, comparing every position with the plain rules'."""
    tables, work = placed(positions[0])
    frame = work["frames"][0]
    for position in positions[1:]:
        root.advance(tables, work, position.last_move)
        assert frame["result"] == result_for_mover(position)
        for name, mark in (("won", position.turn), ("drawn", "D")):
            boards = [board for board in range(9) if frame[name] >> board & 1]
            assert boards == [board for board in range(9) if position.boards[board] == mark]
        if position.outcome is None:
            boards = range(9) if frame["forced"] == FREE else [int(frame["forced"])]
            empty = tables["patterns"]["empty"][frame["mine"]]
            moves = [9 * b + cell for b in boards for cell in range(9) if empty[b] >> cell & 1]
            assert tuple(moves) == position.moves
            afresh = placed(position)[1]["frames"][0]
            assert all((frame[name] == afresh[name]).all() for name in STATE.split())


@pytest.mark.parametrize(("depth", "count"), list(enumerate(PUBLISHED, 1)))
def test_perft_matches_the_published_counts(depth, count):
    assert root.perft(*placed(nf.Ultimate()), 0, depth) == count


@pytest.mark.parametrize("rules", RULES, ids=RULE_NAMES)
def test_random_games_go_as_under_the_plain_rules(rules):
    for seed in range(24):
        game = random_game(seed, rules, slow=seed % 2)
        follow(game)
        assert root.perft(*placed(game[-6]), 0, 4) == nf.perft(game[-6], 4)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_every_kind_of_ending_and_free_move(case):
    positions = [nf.Ultimate(**case["rules"])]
    for move in case["moves"].split():
        positions.append(positions[-1].play(move))
    follow(positions)
