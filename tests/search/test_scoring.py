import threading
import time

import pytest
from hypothesis import given, settings

import ninefold as nf
from ninefold.core.errors import Cancelled, SearchTooLargeError
from tests.reference import cases
from tests.search.games import Maze, Nim, plain_minimax, problems, scored_moves


@settings(derandomize=True, deadline=None, max_examples=150)
@given(problems)
def test_each_move_gets_its_true_value_and_a_whole_line(problem):
    scored = scored_moves(problem.position, problem.depth, problem.evaluate)
    assert list(scored) == list(problem.position.moves)
    for move, analysis in scored.items():
        score, line = analysis.score, analysis.best_line
        assert line[0] == move
        position = problem.position
        for ply, reply in enumerate(line, start=1):
            position = position.play(reply)
            assert problem.truth(position, ply) == score.value
        assert position.outcome is not None or len(line) == problem.depth
        if score.plies is not None:
            assert score.plies == len(line)


def test_a_draw_is_proven_exactly_when_no_unfinished_line_could_change_it():
    proven = 0
    for seed in range(200):
        root = Maze(seed)
        for move, analysis in scored_moves(root, 4).items():
            extremes = [
                plain_minimax(
                    root.play(move),
                    root.turn,
                    4,
                    lambda leaf, g=guess, side=root.turn: g if leaf.turn == side else -g,
                    1000,
                    1,
                )
                for guess in (-1, 1)
            ]
            assert (analysis.score.result == "draw") == (extremes == [0, 0])
            proven += extremes == [0, 0]
    assert proven > 5


@pytest.mark.parametrize("case", cases("ultimate-endgames")[:4], ids=lambda case: case["about"])
def test_ultimate_endgames(case):
    position = nf.Ultimate(**case["rules"]).play(*case["moves"].split())
    found = {position.name(move): each.score for move, each in scored_moves(position).items()}
    assert {name: (score.result, score.plies) for name, score in found.items()} == {
        name: (verdict["result"], verdict.get("plies")) for name, verdict in case["values"].items()
    }


def test_it_stops_when_told_to_or_at_a_limit():
    stop, calls = threading.Event(), []

    def evaluate(position):
        calls.append(position)
        stop.set()
        time.sleep(0.05)  # Longer than a slice of work.
        return 0

    with pytest.raises(Cancelled):
        scored_moves(Nim(30), 8, evaluate, stop)
    assert len(calls) == 1
    with pytest.raises(SearchTooLargeError):
        scored_moves(nf.Ultimate(), max_nodes=100)


def test_a_finished_game_has_no_moves_to_score():
    assert scored_moves(Nim(0)) == {}
