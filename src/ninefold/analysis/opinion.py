"""Every move's score, from the taught search or from the engine."""

import math
from collections.abc import Collection
from threading import Event
from typing import Any, NamedTuple

from ninefold.analysis.depths import is_small, open_cells, sensible_depth
from ninefold.analysis.symmetry import BoardGame, standard_form
from ninefold.engine import Engine
from ninefold.engine.analysis import SURE
from ninefold.rules import Classic, Position, Ultimate
from ninefold.search import Score, SearchTooLargeError, score_moves, win_value
from ninefold.search.judge import Evaluator

MAX_NODES = 20_000_000
"""A few minutes of the taught search."""
_ENGINE_NODES = 2_000_000
"""What the engine spends on a position when no depth is given."""
_OWN_GAME_NODES = 300_000


class Opinion(NamedTuple):
    """What a search made of one move."""

    score: Score
    line: tuple[Any, ...]
    nodes: int
    depth: int | None


def taught_opinions(
    position: Position, depth: int | None, evaluate: Evaluator | None, stop: Event | None
) -> dict[Any, Opinion]:
    def ask(depth: int | None, max_nodes: int) -> dict[Any, Opinion]:
        found = score_moves(position, depth, evaluate, stop, max_nodes)
        return {move: Opinion(*each, depth) for move, each in found.items()}

    if depth is None and not isinstance(position, BoardGame):
        # Nothing tells the size of a teacher's own game but trying it.
        for attempt in (None, 8, 4, 2):
            try:
                return ask(attempt, _OWN_GAME_NODES)
            except SearchTooLargeError:
                depth = 1
    try:
        return ask(sensible_depth(position) if depth is None else depth, MAX_NODES)
    except SearchTooLargeError:
        raise SearchTooLargeError(
            f"depth {depth} takes the taught search past {MAX_NODES:,} nodes here: "
            "look less far ahead, or pass engine=True"
        ) from None


def engine_opinions(
    position: BoardGame, depth: int | None, stop: Event | None, nodes: int = _ENGINE_NODES
) -> dict[int, Opinion]:
    """The engine prunes by guesswork, and so may score a move and its mirror image apart.

    It is therefore asked about one standard image, and equal moves share one answer.
    """
    standard, ways = standard_form(position)
    if depth is None and is_small(position):
        depth = open_cells(position)
    each_move = None if depth else max(1000, nodes // len(position.moves))
    found = Engine().score_moves(standard, depth=depth, nodes=each_move, stop=stop)
    opinions = {}
    for move in position.moves:
        way = min(ways, key=lambda symmetry: symmetry[move])
        analysis = found[way[move]]
        line = tuple(map(way.index, analysis.best_line))
        opinions[move] = Opinion(analysis.score, line, analysis.nodes, analysis.depth)
    return opinions


def source_text(source: str, depths: Collection[int]) -> str:
    """Which search gave some numbers, and the depths of those that are only estimates.

    >>> source_text("search", []), source_text("engine", [9, 7, 9])
    ('Taught search, exact', 'Engine, depth 7 to 9')
    """
    who = "Engine" if source == "engine" else "Taught search"
    if not depths:
        return f"{who}, exact"
    least, most = min(depths), max(depths)
    return f"{who}, depth {least}" + (f" to {most}" if most > least else "")


def outlook(position: Position, score: Score) -> float:
    """A score on a scale from -1 (lost) to 1 (won), for bars, graphs and grading moves."""
    if score.result is not None:
        return {"win": 1.0, "draw": 0.0, "loss": -1.0}[score.result]
    if score.source == "engine":
        return max(-0.97, min(0.97, score.value / min(SURE, win_value(position) / 10)))
    return 0.95 * math.tanh(score.value / _clear_lead(position))


def _clear_lead(position: Position) -> float:
    """An estimate at which one side is plainly ahead."""
    if isinstance(position, Ultimate):
        return 100
    if isinstance(position, Classic):
        return {2: 1, 3: 1, 4: 30}.get(position.size, 8 ** (min(position.in_a_row, 5) - 2))
    return 10
