import pickle
import re

import numpy as np
import pytest

import ninefold as nf

TREE = nf.Tree([[3, 12, 8], [2, [4, -1.5]], 0])


def test_walking_down():
    assert (TREE.turn, TREE.moves, TREE.outcome) == ("X", (0, 1, 2), None)
    assert (TREE.play(1).turn, TREE.play(1).moves) == ("O", (0, 1))
    leaves = [TREE.play(*path).outcome for path in ((0, "1"), (1, 1, 1), (2,))]
    assert [(leaf.payoff, leaf.winner) for leaf in leaves] == [(12, "X"), (-1.5, "O"), (0, None)]


@pytest.mark.parametrize("position", [TREE, TREE.play(1, 1)])
def test_round_trips(position):
    assert nf.parse(position.text) == pickle.loads(pickle.dumps(position)) == position
    assert eval(repr(position)) == position


def test_a_tree_is_copied_and_may_come_from_numpy():
    rows = [[1, 2], [3, 4]]
    tree = nf.Tree(rows)
    rows[0][0] = 9
    assert tree == nf.Tree(np.array([[1, 2], [3, 4]]))


def test_branches_that_look_alike_are_different_positions():
    tree = nf.Tree([[1, 2], [1, 2]])
    assert tree.play(0) != tree.play(1)


@pytest.mark.parametrize(
    ("moves", "message"),
    [((3,), "tree has moves 0 to 2, not 3"), ((-1,), "not -1"), ((2, 0), "tree[2] is a leaf")],
)
def test_illegal_moves(moves, message):
    with pytest.raises(nf.IllegalMoveError, match=re.escape(message)):
        TREE.play(*moves)


def endless():
    branch = [1]
    branch.append(branch)
    return branch


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([[1], []], "tree[1] is an empty branch"),
        ([[1, "2"]], "tree[0][1] is '2'"),
        ([1, [2, float("nan")]], "tree[1][1] is nan"),
        ([float("inf")], "tree[0] is inf"),
        ([10**400], "tree[0] is too large"),
        ([None], "tree[0] is None"),
        (endless(), "[1][1]… is nested more than 100 levels deep"),
    ],
)
def test_a_malformed_tree_names_the_place(tree, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        nf.Tree(tree)
