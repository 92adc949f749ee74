"""The games: what a position is, which moves are legal, and who has won."""

from ninefold.rules.classic import Classic
from ninefold.rules.position import (
    IllegalMoveError,
    Outcome,
    Position,
    move_name,
    opponent,
    perft,
)
from ninefold.rules.tree import Tree
from ninefold.rules.ultimate import BOARD_NAMES, Ultimate

__all__ = [
    "BOARD_NAMES",
    "Classic",
    "IllegalMoveError",
    "Outcome",
    "Position",
    "Tree",
    "Ultimate",
    "move_name",
    "opponent",
    "perft",
]
