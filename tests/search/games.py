"""Games as a teacher might write them, and a second minimax to hold ours to."""

import random
from dataclasses import dataclass
from functools import cache

from hypothesis import strategies as st

import ninefold as nf
from ninefold.core.limits import Limits
from ninefold.runtime.jobs import finish
from ninefold.search.scoring import score_moves

TEXTBOOK = nf.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


@dataclass(frozen=True)
class Nim:
    """Take one to three stones; whoever takes the last one wins."""

    stones: int
    turn: str = "Red"

    @property
    def moves(self):
        return range(1, min(3, self.stones) + 1)

    @property
    def outcome(self):
        return None if self.stones else nf.Outcome(self.play(0).turn)

    def play(self, move):
        return Nim(self.stones - move, "Blue" if self.turn == "Red" else "Red")

    def name(self, move):
        return f"take {move}"


@dataclass(frozen=True)
class Maze:
    """A random game in which sides move twice and lines of different lengths meet."""

    seed: int
    room: int = 0

    @property
    def turn(self):
        return _room(self.seed, self.room)[0]

    @property
    def moves(self):
        return _room(self.seed, self.room)[1]

    @property
    def outcome(self):
        return _room(self.seed, self.room)[2]

    def play(self, move):
        return Maze(self.seed, self.room + move)

    def guess(self):
        return _room(self.seed, self.room)[3]


@cache
def _room(seed, room):
    chance = random.Random(f"{seed} {room}")
    turn, guess = chance.choice(["Red", "Blue"]), chance.randint(-2, 2)
    if room > 9 or (room > 2 and chance.random() < 0.1):
        return turn, (), nf.Outcome(chance.choice(["Red", "Blue", None])), guess
    return turn, tuple(chance.sample([1, 2, 3, 4], chance.randint(1, 3))), None, guess


def plain_minimax(position, side, depth, evaluate, win, ply=0):
    """A position's value to `side`, `ply` moves into a search. It shares no code with ours."""
    if (outcome := position.outcome) is not None:
        if outcome.payoff is not None:
            return outcome.payoff if side == "X" else -outcome.payoff
        return {None: 0, side: win - ply}.get(outcome.winner, ply - win)
    if ply == depth:
        estimate = float(evaluate(position))
        return estimate if position.turn == side else -estimate
    values = [
        plain_minimax(position.play(move), side, depth, evaluate, win, ply + 1)
        for move in position.moves
    ]
    return max(values) if position.turn == side else min(values)


@dataclass
class Problem:
    position: object
    depth: int | None = None
    evaluate: object = None

    def search(self, algorithm=nf.alphabeta, **conventions):
        return algorithm(self.position, self.depth, self.evaluate, **conventions)

    def truth(self, position, ply):
        own_estimates = self.evaluate is not None and self.depth is not None
        small = isinstance(self.position, nf.Classic)
        win = 1_000_000 if own_estimates else 10 if small else 1000
        evaluate = self.evaluate or nf.evaluate
        return plain_minimax(position, self.position.turn, self.depth, evaluate, win, ply)


def wander(position, seed, plies):
    """A position some random moves on, short of the game's end."""
    chance = random.Random(seed)
    for _ in range(plies):
        after = position.play(chance.choice(position.moves))
        position = position if after.outcome else after
    return position


def _shuffled(position):
    return random.Random(repr(position)).sample(list(position.moves), len(position.moves))


seeds = st.integers(0, 10**6)
_branches = st.recursive(
    st.integers(-3, 3), lambda below: st.lists(below, min_size=1, max_size=4), max_leaves=30
)
_trees = st.lists(_branches, min_size=1, max_size=3).map(nf.Tree)
problems = st.one_of(
    st.builds(Problem, _trees),
    st.builds(Problem, st.builds(Maze, seeds)),
    st.builds(Problem, st.builds(Maze, seeds), st.integers(1, 5), st.just(Maze.guess)),
    st.builds(Problem, st.builds(Nim, st.integers(1, 8)), st.none() | st.integers(1, 5)),
    st.builds(
        Problem,
        st.builds(wander, st.just(nf.Classic()), seeds, st.integers(4, 6)),
        st.none() | st.integers(1, 4),
    ),
    st.builds(
        Problem, st.builds(wander, st.just(nf.Ultimate()), seeds, st.integers(1, 50)), st.just(2)
    ),
)
conventions = st.fixed_dictionaries(
    {
        "prune_on_equal": st.booleans(),
        "fail_soft": st.booleans(),
        "table": st.booleans(),
        "order": st.sampled_from([None, nf.best_first, nf.worst_first, _shuffled]),
    }
)


def scored_moves(position, depth=None, evaluate=None, stop=None, max_nodes=None):
    """Each move's analysis by the taught search."""
    return finish(score_moves(position, Limits(None, depth, max_nodes), evaluate), stop).by_move
