"""Minimax and alpha-beta. Start reading here.

MAX is the side to move at the root and MIN is the other side. Every value is seen by MAX, so MAX
wants it high and MIN wants it low. `ply` counts the moves played since the root.

The `judge` says where to stop and what a leaf is worth. The `notes` only watch: cover up every
mention of them, and what is left is the algorithm.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from ninefold.core.position import Position
from ninefold.search.judge import Judge
from ninefold.search.notes import Notes
from ninefold.search.transpositions import Table


@dataclass
class Minimax:
    """Try every move, and suppose that each side picks the one that suits it best."""

    judge: Judge
    notes: Notes

    def value(self, position: Position, ply: int = 0, last_move: Any = None) -> float:
        self.notes.enter(last_move, position, -inf, inf)
        if self.judge.is_leaf(position, ply):
            return self.notes.leave(self.judge.value(position, ply))

        values = []
        for move in self.judge.moves(position, ply):
            values.append(self.value(position.play(move), ply + 1, move))

        # Ask whose turn it is, rather than alternating: in some games a side moves twice.
        best = max(values) if position.turn == self.judge.max_side else min(values)
        return self.notes.leave(best)


@dataclass
class AlphaBeta:
    """Minimax, without the moves that cannot change the answer.

    On the way to a position, both sides passed other choices that are already searched:

        alpha is the most that MAX can already be sure of getting;
        beta is the least that MIN can already hold MAX to.

    Once alpha reaches beta, one side has a choice earlier on that it likes at least as much as
    anything that can happen here. Play need never come here, so the other moves are skipped.
    """

    judge: Judge
    notes: Notes
    order: Callable[[Position, int], Sequence[Any]]
    """The moves of a position, in the order to try them. Good moves first means more cut-offs."""
    prune_on_equal: bool = True
    fail_soft: bool = True
    table: Table | None = None

    def value(
        self,
        position: Position,
        ply: int = 0,
        alpha: float = -inf,
        beta: float = inf,
        last_move: Any = None,
    ) -> float:
        """The minimax value, if it lies between alpha and beta. Otherwise, a bound on it."""
        self.notes.enter(last_move, position, alpha, beta)
        if self.judge.is_leaf(position, ply):
            return self.notes.leave(self.judge.value(position, ply))

        if self.table and (known := self.table.look_up(position, ply, alpha, beta)):
            return self.notes.recall(known)

        if position.turn == self.judge.max_side:
            best = self.max_value(position, ply, alpha, beta)
        else:
            best = self.min_value(position, ply, alpha, beta)

        if not self.fail_soft:
            best = max(alpha, min(best, beta))  # Fail-hard never answers outside the window.
        if self.table:
            self.table.store(position, ply, alpha, beta, best, self.notes.bookmark())
        return self.notes.leave(best)

    def max_value(self, position: Position, ply: int, alpha: float, beta: float) -> float:
        best = -inf
        moves = self.order(position, ply)
        for move in moves:
            value = self.value(position.play(move), ply + 1, alpha, beta, move)
            if value > best:
                best = value
            if best > alpha:
                alpha = best
            if alpha > beta or (alpha == beta and self.prune_on_equal):
                self.notes.cut_off(moves)  # MIN can do as well elsewhere.
                break
        return best

    def min_value(self, position: Position, ply: int, alpha: float, beta: float) -> float:
        best = inf
        moves = self.order(position, ply)
        for move in moves:
            value = self.value(position.play(move), ply + 1, alpha, beta, move)
            if value < best:
                best = value
            if best < beta:
                beta = best
            if alpha > beta or (alpha == beta and self.prune_on_equal):
                self.notes.cut_off(moves)  # MAX can do as well elsewhere.
                break
        return best
