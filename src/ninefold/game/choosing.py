"""Picking one move from those that were scored."""

import random
from collections.abc import Mapping
from typing import Any

from ninefold.rules import Position
from ninefold.rules.grid import GridPosition
from ninefold.search import Score


def choose(scores: Mapping[Any, Score], blur: float, chance: random.Random) -> Any:
    """One of the best moves, after `blur` has shaken the estimates.

    A win or a loss that was seen is never blurred: a weak player errs by not seeing far enough,
    or by misjudging a quiet position, and not by throwing away what it knows.
    """
    moves = list(scores)
    chance.shuffle(moves)
    best = max(moves, key=lambda move: scores[move].value)
    quiet = [move for move in moves if scores[move].result not in ("win", "loss")]
    if best not in quiet or not blur:
        return best
    gap = scores[best].value - min(scores[move].value for move in quiet)
    return max(quiet, key=lambda move: chance.gauss(scores[move].value, blur * gap))


def twins(position: Position, move: Any) -> list[Any]:
    """The move, and those that turning or mirroring the board makes just as good."""
    if not isinstance(position, GridPosition):
        return [move]
    cells, moves = position.cells, set(position.moves)
    found = set()
    for image in position.layout.symmetries:
        same_marks = all(cells[to] == mark for to, mark in zip(image, cells, strict=True))
        if same_marks and {image[legal] for legal in moves} == moves:
            found.add(image[move])
    return sorted(found)
