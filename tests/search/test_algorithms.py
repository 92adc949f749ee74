import itertools
import math
import random

import pytest
from hypothesis import given, settings

import ninefold as nf
from tests.reference import cases
from tests.search.games import TEXTBOOK, Maze, Nim, Problem, conventions, problems

SWITCHES = [
    dict(zip(("prune_on_equal", "fail_soft", "table"), values, strict=True))
    for values in itertools.product((True, False), repeat=3)
]


def assert_honest(problem, search):
    """The value, the move, the best line and every bound agree with a plain minimax."""
    position = problem.position
    assert search.root.bound == "exact"
    for ply, move in enumerate(search.best_line, start=1):
        position = position.play(move)
        assert problem.truth(position, ply) == search.value
    assert position.outcome is not None or len(search.best_line) == problem.depth
    assert search.move == search.best_line[0]
    for node in search.walk():
        truth = problem.truth(node.position, node.depth)
        holds = {"exact": truth == node.value, "lower": truth >= node.value}
        assert holds.get(node.bound, truth <= node.value), node
        if node.alpha < node.value < node.beta:
            assert node.bound == "exact"
        if node.children:
            tried = [child.move for child in node.children]
            assert sorted([*tried, *node.pruned]) == sorted(node.position.moves)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(problems, conventions)
def test_every_convention_gives_minimax_and_only_true_bounds(problem, convention):
    search = problem.search(**convention)
    assert_honest(problem, search)
    full = problem.search(nf.minimax)
    assert search.value == full.value
    assert search.nodes <= full.nodes
    if convention["order"] is None:
        assert search.move == full.move


@pytest.mark.parametrize("switches", SWITCHES, ids=str)
def test_the_table_stays_right_where_lines_of_different_lengths_meet(switches):
    shifted = 0
    for seed in range(60):
        for problem in Problem(Maze(seed)), Problem(Maze(seed), 4, Maze.guess):
            search = problem.search(**switches)
            assert_honest(problem, search)
            hits = [node for node in search.walk() if node.transposition]
            assert all(node.position == node.transposition.position for node in hits)
            shifted += sum(node.depth != node.transposition.depth for node in hits)
    assert (shifted > 20) == switches["table"]


@pytest.mark.parametrize("case", cases("trees"), ids=lambda case: case["name"])
@pytest.mark.parametrize(
    ("rule", "fail_soft"), [("prune_on_equal", True), ("prune_on_equal", False), ("strict", True)]
)
def test_reference_trees_hold_to_the_leaf(case, rule, fail_soft):
    search = nf.alphabeta(
        nf.Tree(case["tree"]), prune_on_equal=rule != "strict", fail_soft=fail_soft
    )
    read = [list(node.path) for node in search.walk() if node.is_leaf]
    assert read == case[f"leaves_read_{rule}"]
    assert (search.value, search.move, search.leaves) == (case["value"], case["move"], len(read))


@pytest.mark.parametrize("case", cases("classic"), ids=lambda case: case["about"])
@pytest.mark.parametrize("switches", SWITCHES, ids=str)
def test_positions_on_which_common_mistakes_show(case, switches):
    def worth(verdict):
        sign = {"win": 1, "draw": 0, "loss": -1}[verdict["result"]]
        return sign * (10 - verdict.get("plies", 0))

    values = {int(move): worth(verdict) for move, verdict in case["values"].items()}
    search = nf.alphabeta(nf.parse(case["board"]), **switches)
    assert (search.move, search.value) == max(values.items(), key=lambda item: item[1])


def test_alphabeta_visits_the_published_number_of_nodes():
    search = nf.alphabeta(nf.Classic())
    assert (search.nodes, search.value, search.score.result) == (20_866, 0, "draw")


@pytest.mark.parametrize(("branching", "depth"), [(2, 5), (3, 4), (4, 3)])
def test_perfect_ordering_reads_knuth_and_moores_number_of_leaves(branching, depth):
    level = random.Random(1).sample(range(1000), branching**depth)
    for _ in range(depth):
        level = [level[i : i + branching] for i in range(0, len(level), branching)]
    tree = nf.Tree(level[0])
    best, plain, worst = (
        nf.alphabeta(tree, order=o) for o in (nf.best_first, None, nf.worst_first)
    )
    assert best.leaves == branching ** math.ceil(depth / 2) + branching ** (depth // 2) - 1
    assert best.leaves < plain.leaves < worst.leaves
    assert nf.compare(plain, worst).best_possible[-1] == best.leaves


def test_fail_hard_returns_the_edge_of_the_window():
    assert [node.value for node in nf.alphabeta(TEXTBOOK).root] == [3, 2, 2]
    hard = nf.alphabeta(TEXTBOOK, fail_soft=False)
    assert [(n.value, n.bound) for n in hard.root] == [(3, "exact"), (3, "upper"), (3, "upper")]


def test_strict_fail_hard_cannot_cut_on_a_value_clamped_to_the_edge():
    tree = nf.Tree([6, [[5], 9]])
    assert nf.alphabeta(tree, prune_on_equal=False)[1].pruned == (1,)
    hard = nf.alphabeta(tree, prune_on_equal=False, fail_soft=False)
    assert (hard[1, 0].value, hard[1].pruned, hard[1].bound, hard.move) == (6, (), "upper", 0)


def test_values_are_for_whoever_moves_at_the_root():
    search = nf.minimax(TEXTBOOK.play(2))
    assert (search.move, search.value) == (2, -2)


@pytest.mark.parametrize("stones", [4, 7, 21, 100])
def test_nim_is_solved_with_its_distance(stones):
    search = nf.alphabeta(Nim(stones), table=True)
    plies = 2 * (stones // 4) + bool(stones % 4)
    assert (search.score.result, search.score.plies) == ("win" if stones % 4 else "loss", plies)
    assert len(search.best_line) == plies


def test_a_finished_game_and_depth_zero_are_one_leaf():
    lost = nf.alphabeta(nf.parse("XXXOO...."))
    assert (lost.move, lost.value, lost.nodes, lost.leaves, lost.best_line) == (None, -10, 1, 1, ())
    centre = nf.Ultimate().play("e5")
    assert nf.minimax(centre, depth=0).value == nf.evaluate(centre).total


def test_moves_limits_the_root():
    position = nf.parse("XOX.O.X..")
    search = nf.alphabeta(position, moves=["a2", 5], order=lambda p: p.moves[::-1])
    assert [child.move for child in search.root] == [5, 3]
    assert (search.move, search.value) == (3, 7)
    with pytest.raises(nf.IllegalMoveError, match="'a3' is not one of the moves"):
        nf.alphabeta(position, moves=["a3"])


def test_the_ready_made_orders_work_alone():
    assert list(nf.best_first(TEXTBOOK.play(2))) == [2, 1, 0]
    assert list(nf.worst_first(TEXTBOOK.play(2))) == [0, 1, 2]
