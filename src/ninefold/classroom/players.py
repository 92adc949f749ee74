"""Reading what somebody else's player does: its answers and its exceptions."""

import os
import reprlib
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from ninefold.rules import IllegalMoveError
from ninefold.rules.position import reads_names

Player = Callable[[Any], Any]

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_MAX_MESSAGE = 200


def require_player(player: object, who: str = "the player") -> None:
    if not callable(player):
        raise TypeError(
            f"{who} must be a function from a position to a move, not {reprlib.repr(player)}"
        )


def legal_move(position: Any, answer: object) -> Any:
    """The move that an answer stands for. IllegalMoveError says why there is none."""
    if reads_names(position):
        move = position.number(answer)
        if move not in position.moves:
            position.play(move)  # Raises, with the rules' own reason.
        return move
    for move in position.moves:
        if (move == answer) is True or _is_same_number(move, answer):
            return move
    raise IllegalMoveError(f"{reprlib.repr(answer)} is not one of the legal moves")


def _is_same_number(move: object, answer: Any) -> bool:
    return getattr(answer, "shape", None) == () and bool(answer.item() == move)


def describe_error(error: BaseException) -> str:
    """An exception on one line, with the last place in the player's own code that it passed."""
    try:
        message = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
    except Exception:
        message = type(error).__name__
    if len(message) > _MAX_MESSAGE:
        message = message[:_MAX_MESSAGE] + "…"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if not is_ours(frame.f_code):
            return f"{message} (in {frame.f_code.co_name}, line {line})"
    return message


def is_ours(code: CodeType) -> bool:
    return code.co_filename.startswith(_PACKAGE)
