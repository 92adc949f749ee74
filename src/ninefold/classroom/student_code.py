"""Telling a student's code from ours, to say where it raised an exception."""

import os
import traceback
from pathlib import Path
from types import CodeType

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_MAX_MESSAGE = 200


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
