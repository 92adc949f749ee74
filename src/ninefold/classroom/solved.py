"""The exact truth about small positions: every move's result and how long it takes."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from ninefold.rules import Classic, Position, Ultimate

MAX_POSITIONS = 200_000
ENDGAMES = 300

_RESULTS = {1: "win", 0: "draw", -1: "loss"}
_OPEN_CELLS = 9
_MAX_ENDGAME_NODES = 5_000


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


def simplest_first(cases: list[Solved]) -> tuple[Solved, ...]:
    return tuple(sorted(cases, key=lambda case: (case.height, len(case.after), case.nodes)))


@cache
def three_by_three() -> Mapping[Any, Solved]:
    """All 5,478 positions of the 3×3 game."""
    solver = Solver()
    solver.solve(Classic())
    return solver.known


@cache
def classic_cases() -> tuple[Solved, ...]:
    unfinished = [case for case in three_by_three().values() if case.after]
    return tuple(sorted(unfinished, key=lambda case: (len(case.after), case.nodes)))


@cache
def ultimate_cases() -> tuple[Solved, ...]:
    """Endgames from seeded random play that plain minimax can finish, each with a wrong move."""
    chance = random.Random(9)
    cases: dict[Ultimate, Solved] = {}
    while len(cases) < ENDGAMES:
        position = Ultimate()
        open_cells = _OPEN_CELLS - len(cases) % 4
        while position.outcome is None and not _is_endgame(position, open_cells):
            # Of the random module, only random() is promised to stay the same for ever.
            position = position.play(position.moves[int(chance.random() * len(position.moves))])
        case = Solver().solve(position)
        if case.nodes <= _MAX_ENDGAME_NODES and len(case.right_moves()) < len(case.after):
            cases[position] = case
    return simplest_first(list(cases.values()))


def _is_endgame(position: Ultimate, open_cells: int) -> bool:
    x, o = position.bitboards
    taken = x | o
    if taken.bit_count() < 40:
        return False
    boards = (board for board, state in enumerate(position.boards) if state == ".")
    return sum(9 - (taken >> 9 * board & 511).bit_count() for board in boards) <= open_cells
