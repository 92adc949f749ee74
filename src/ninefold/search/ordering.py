"""The order in which alpha-beta tries moves."""

import reprlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ninefold.core.arguments import require_function
from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.search.algorithms import AlphaBeta
from ninefold.search.judge import Judge
from ninefold.search.transpositions import Table
from ninefold.search.unrecorded import Tally

Order = Callable[[Any], Iterable[Any]]
"""position -> its legal moves, in the order to try them."""
OrderAtPly = Callable[[Position, int], Sequence[Any]]


@dataclass(frozen=True, repr=False)
class PerfectOrder:
    """Sorts moves by their true values, to show alpha-beta at its best or at its worst.

    It finds them with an unrecorded search to the same depth. No real program can afford that.
    """

    name: str
    best_comes_first: bool

    def __call__(self, position: Position, depth: int | None = None) -> Sequence[Any]:
        if position.outcome is not None:
            return ()
        judge = Judge(position, depth, None)
        while True:
            with judge.rescaling():
                return self.within(position, judge, rulebook(position).recorded_nodes)(position, 0)

    def within(self, root: Position, judge: Judge, max_nodes: int) -> OrderAtPly:
        table = Table(judge) if isinstance(root, Hashable) else None
        peek = AlphaBeta(judge, Tally(judge, max_nodes), judge.moves, table=table)

        def order(position: Position, ply: int) -> Sequence[Any]:
            return sorted(
                judge.moves(position, ply),
                key=lambda move: peek.value(position.play(move), ply + 1),
                reverse=(position.turn == judge.max_side) == self.best_comes_first,
            )

        return order

    def __repr__(self) -> str:
        return self.name


best_first = PerfectOrder("best_first", True)
worst_first = PerfectOrder("worst_first", False)


def order_at_ply(order: Order | None, root: Position, judge: Judge, max_nodes: int) -> OrderAtPly:
    """A user's ordering in the form that the search calls, checked so that no move is lost."""
    if order is None:
        return judge.moves
    if isinstance(order, PerfectOrder):
        return order.within(root, judge, max_nodes)
    require_function("order", order, "its moves, such as nf.best_first")

    def checked(position: Position, ply: int) -> Sequence[Any]:
        wanted, legal, answer = judge.moves(position, ply), tuple(position.moves), order(position)
        moves = tuple(answer) if isinstance(answer, Iterable) else ()
        if len(moves) != len(legal) or not all(move in moves for move in legal):
            raise ValueError(
                f"order must return each legal move once, but for {position!r} it returned "
                f"{reprlib.repr(moves or answer)} when the moves are {reprlib.repr(legal)}"
            )
        return tuple(legal[legal.index(move)] for move in moves if move in wanted)

    return checked
