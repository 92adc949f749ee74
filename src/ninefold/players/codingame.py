"""The CodinGame protocol: a move is `row column`, counted from 0 at the top left."""

import re
import reprlib
from collections.abc import Sequence

from ninefold.rules.ultimate import Ultimate

NO_MOVE = "-1 -1"
_LAYOUT = Ultimate().layout


def write_move(move: int | None) -> str:
    return NO_MOVE if move is None else "{} {}".format(*_LAYOUT.row_and_column[move])


def read_move(line: str) -> int:
    """The move that a line begins with. Anything may follow it."""
    found = re.match(r"\s*([0-8])\s+([0-8])(?!\S)", line)
    if not found:
        raise ValueError(f"{reprlib.repr(line.strip())} is not a row and a column from 0 to 8")
    return _LAYOUT.rows[int(found[1])][int(found[2])]


def write_turn(last: int | None, offered: Sequence[int]) -> str:
    """What a bot reads each turn: the opponent's move, and the moves it may make."""
    return "\n".join([write_move(last), str(len(offered)), *map(write_move, offered), ""])
