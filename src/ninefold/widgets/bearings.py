"""Small boards are named as they lie unturned, but people mean what they see on the screen."""

import math
import re
from collections.abc import Callable
from typing import Any

from ninefold.rules import BOARD_NAMES
from ninefold.widgets.board import Board

_ANY_NAME = "|".join(sorted(BOARD_NAMES, key=len, reverse=True))
_NAMED = re.compile(rf"(?<=\bthe )(?:{_ANY_NAME})(?= board)|^(?:{_ANY_NAME})$")


def as_seen(words: str, board: Board) -> str:
    """Rewrite "the top board", or a board's name alone, as js/board/wording.ts does."""

    def turned(name: re.Match[str]) -> str:
        row, column = divmod(BOARD_NAMES.index(name[0]), 3)
        for _ in range(_quarters(board.rotation)):
            row, column = column, 2 - row
        return BOARD_NAMES[3 * row + column]

    return _NAMED.sub(turned, words)


def on_quarter_turn(board: Board, callback: Callable[[], None]) -> Callable[[Any], None]:
    """Call back whenever `as_seen` would answer differently. Returns the observer."""

    def observer(change: Any) -> None:
        if _quarters(change.old) != _quarters(change.new):
            callback()

    board.observe(observer, "rotation")
    return observer


def _quarters(degrees: float) -> int:
    return math.floor(degrees / 90 + 0.5) % 4
