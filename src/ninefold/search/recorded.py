"""Run a search and keep the record."""

from collections.abc import Hashable, Iterable
from typing import Any

from ninefold.rules import Position
from ninefold.search.algorithms import AlphaBeta, Minimax
from ninefold.search.judge import Evaluator, Judge
from ninefold.search.ordering import Order, order_at_ply
from ninefold.search.recording import Recording, node_limit
from ninefold.search.result import Search
from ninefold.search.settings import Settings
from ninefold.search.table import Table


def minimax(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    moves: Iterable[Any] | None = None,
    max_nodes: int | None = None,
) -> Search:
    """Search every line, `depth` moves ahead or to the end of the game.

    `evaluate(position)` estimates an unfinished position for the side to move in it, as a number
    or as a dict of named terms. `moves` limits the root to some of its moves.
    `max_nodes` replaces the usual limit on the size of the recording.

    >>> from ninefold import Tree
    >>> search = minimax(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> search.move, search.value, search.leaves
    (0, 3, 9)
    """
    judge = Judge(position, depth, evaluate, moves)
    limit = node_limit(position, max_nodes)

    def run() -> Recording:
        recording = Recording(judge.max_side, limit)
        Minimax(judge, recording).value(position)
        return recording

    return Search(position, judge.settle(run), judge, Settings("minimax", judge.depth))


def alphabeta(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    prune_on_equal: bool = True,
    fail_soft: bool = True,
    order: Order | None = None,
    table: bool = False,
    *,
    moves: Iterable[Any] | None = None,
    max_nodes: int | None = None,
) -> Search:
    """Find minimax's value and a best move, skipping the moves that cannot matter.

    `prune_on_equal` cuts off when alpha ≥ beta; without it, only when alpha > beta.
    `fail_soft` returns the best value seen; without it, values are held inside the window.
    `order(position)` gives the moves in the order to try; see `best_first` and `worst_first`.
    `table` remembers positions, so that one reached again need not be searched again.

    >>> from ninefold import Tree
    >>> search = alphabeta(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> search.value, search.leaves, search[1].bound, search[1].pruned
    (3, 7, 'upper', (1, 2))
    """
    judge = Judge(position, depth, evaluate, moves)
    limit = node_limit(position, max_nodes)
    switches = {"prune_on_equal": prune_on_equal, "fail_soft": fail_soft, "table": table}
    for name, switch in switches.items():
        if switch not in (True, False):
            raise TypeError(f"{name} must be True or False, not {switch!r}")
    if table and not isinstance(position, Hashable):
        raise TypeError(
            f"table=True needs positions that can be dict keys: give {type(position).__name__} "
            "__eq__ and __hash__, or make it a frozen dataclass"
        )

    def run() -> Recording:
        recording = Recording(judge.max_side, limit)
        moves = order_at_ply(order, position, judge, limit)
        memory = Table(judge, prune_on_equal) if table else None
        AlphaBeta(judge, recording, moves, prune_on_equal, fail_soft, memory).value(position)
        return recording

    order_name = None if order is None else getattr(order, "name", getattr(order, "__name__", ""))
    settings = Settings("alphabeta", judge.depth, prune_on_equal, fail_soft, order_name, table)
    return Search(position, judge.settle(run), judge, settings)
