"""The exact truth about small positions: every move's result and how long it takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from ninefold.rules import Classic, Position

MAX_POSITIONS = 200_000

_RESULTS = {1: "win", 0: "draw", -1: "loss"}


@dataclass(frozen=True, order=True)
class Fate:
    """How a move ends for whoever plays it, with best play. A better fate compares greater."""

    sign: int
    """1 for a win, 0 for a draw, -1 for a loss."""
    haste: int
    """Minus the plies to a win, the plies to a loss, or 0 for a draw."""

    @property
    def plies(self) -> int:
        return abs(self.haste)

    @property
    def result(self) -> str:
        return _RESULTS[self.sign]


class Solved:
    """A position, with all that can follow from it."""

    __slots__ = ("after", "best", "fates", "height", "nodes", "outcome", "position", "turn")

    def __init__(self, position: Position, after: Mapping[Any, "Solved"]) -> None:
        self.position: Any = position
        self.turn, self.outcome = position.turn, position.outcome
        self.after = after
        self.fates: dict[Any, Fate] = {move: self._fate_of(to) for move, to in after.items()}
        self.best: Fate = max(self.fates.values()) if after else Fate(self.sign_for(self.turn), 0)
        self.height: int = 1 + max((child.height for child in after.values()), default=-1)
        """The longest that the game can last."""
        self.nodes: int = 1 + sum(child.nodes for child in after.values())
        """The size of the full game tree."""

    def _fate_of(self, child: "Solved") -> Fate:
        sign = child.best.sign if child.turn == self.turn else -child.best.sign
        return Fate(sign, -sign * (child.best.plies + 1))

    def sign_for(self, side: str) -> int:
        """How a finished game went for one side."""
        winner = self.outcome.winner if self.outcome else None
        return 0 if winner is None else 1 if winner == side else -1

    def right_moves(self, quickest: bool = False) -> tuple[Any, ...]:
        """Those that keep the result; with `quickest`, only the fastest wins among them."""
        best = self.best
        if quickest and best.sign > 0:
            return tuple(move for move, fate in self.fates.items() if fate == best)
        return tuple(move for move, fate in self.fates.items() if fate.sign == best.sign)

    def best_line(self) -> tuple[Any, ...]:
        """Best play by both sides, to the end."""
        if not self.after:
            return ()
        move = max(self.fates, key=self.fates.__getitem__)
        return (move, *self.after[move].best_line())


class Solver:
    """Visits and remembers every position that can follow, so it suits only small games."""

    def __init__(self) -> None:
        self.known: dict[Any, Solved] = {}

    def solve(self, position: Position) -> Solved:
        if position not in self.known:
            if len(self.known) >= MAX_POSITIONS:
                raise ValueError(
                    f"over {MAX_POSITIONS:,} positions can follow from these, which is too many "
                    "to solve; choose positions nearer the end of the game"
                )
            moves = position.moves if position.outcome is None else ()
            after = {move: self.solve(position.play(move)) for move in moves}
            self.known[position] = Solved(position, after)
        return self.known[position]


@cache
def three_by_three() -> Mapping[Any, Solved]:
    """All 5,478 positions of the 3×3 game."""
    solver = Solver()
    solver.solve(Classic())
    return solver.known
