"""Picking one move from those that were scored."""

import random
from collections.abc import Mapping
from typing import Any

from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.core.score import Score


def choose(scores: Mapping[Any, Score], blur: float, chance: random.Random) -> Any:
    """One of the best moves, after adding noise of size `blur` to the estimates.

    A win or a loss that was seen is never blurred: a weak player errs by not seeing far enough,
    or by misjudging a quiet position, and not by throwing away what it knows.
    """
    moves = list(scores)
    chance.shuffle(moves)
    best = max(moves, key=lambda move: scores[move].value)
    quiet = [move for move in moves if not scores[move].sign]
    if best not in quiet or not blur:
        return best
    gap = scores[best].value - min(scores[move].value for move in quiet)
    return max(quiet, key=lambda move: chance.gauss(scores[move].value, blur * gap))


def twin_lines(position: Position, line: tuple[Any, ...]) -> dict[Any, tuple[Any, ...]]:
    """By first move: a line, and those that turning or mirroring the board makes just as good."""
    ways = [way for way, image in rulebook(position).images().items() if image == position]
    lines = {way[line[0]]: tuple(way[move] for move in line) for way in ways} | {line[0]: line}
    return dict(sorted(lines.items()))
