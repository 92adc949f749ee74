"""The exact truth about small positions: every move's result and how long it takes."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from ninefold.core.position import Position
from ninefold.core.score import Scale, Score
from ninefold.core.sides import Sides
from ninefold.rules.classic import Classic

MAX_POSITIONS = 200_000
_proven = cache(Scale.up_to(1_000_000).proven)


class Solved:
    """A position, with all that can follow from it."""

    __slots__ = ("after", "best", "height", "nodes", "outcome", "position", "scores", "turn")

    def __init__(self, position: Position, after: Mapping[Any, "Solved"]) -> None:
        self.position: Any = position
        self.turn, self.outcome = position.turn, position.outcome
        self.after = after
        self.scores = {move: self._score_of(child) for move, child in after.items()}
        """How each move ends for the side that plays it, with best play."""
        ending = _proven(self.sign_for(self.turn), 0)
        self.best: Score = max(self.scores.values(), key=attrgetter("value"), default=ending)
        self.height: int = 1 + max((child.height for child in after.values()), default=-1)
        """The longest that the game can last."""
        self.nodes: int = 1 + sum(child.nodes for child in after.values())
        """The size of the full game tree."""

    def _score_of(self, child: "Solved") -> Score:
        sign = child.best.sign if child.turn == self.turn else -child.best.sign
        return _proven(sign, (child.best.plies or 0) + 1)

    def sign_for(self, side: str) -> int:
        """How a finished game went for one side."""
        winner = self.outcome.winner if self.outcome else None
        return 0 if winner is None else 1 if winner == side else -1

    def right_moves(self, quickest: bool = False) -> tuple[Any, ...]:
        """Those that keep the result; with `quickest`, only the fastest wins among them."""
        best = self.best
        if quickest and best.sign > 0:
            return tuple(move for move, score in self.scores.items() if score == best)
        return tuple(move for move, score in self.scores.items() if score.sign == best.sign)

    def best_line(self) -> tuple[Any, ...]:
        """Best play by both sides, to the end."""
        if not self.after:
            return ()
        move = max(self.scores, key=lambda move: self.scores[move].value)
        return (move, *self.after[move].best_line())


class Solver:
    """Visits and remembers every position that can follow, so it suits only small games."""

    def __init__(self) -> None:
        self.known: dict[Any, Solved] = {}

    def solve(self, position: Position, sides: Sides | None = None) -> Solved:
        if position not in self.known:
            sides = sides or Sides(position)
            if position.outcome is None:
                sides.meet(position.turn)
            else:
                sides.winner(position)  # Refuses a winner that is not a side.
            if len(self.known) >= MAX_POSITIONS:
                raise ValueError(
                    f"over {MAX_POSITIONS:,} positions can follow from these, which is too many "
                    "to solve; choose positions nearer the end of the game"
                )
            moves = position.moves if position.outcome is None else ()
            after = {move: self.solve(position.play(move), sides) for move in moves}
            self.known[position] = Solved(position, after)
        return self.known[position]


@cache
def three_by_three() -> Mapping[Any, Solved]:
    """All 5,478 positions of the 3×3 game."""
    solver = Solver()
    solver.solve(Classic())
    return solver.known
