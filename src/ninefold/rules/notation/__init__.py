"""Positions and games as text: our own forms, what people paste, and other programs' notations."""

from ninefold.rules.notation.foreign import notate
from ninefold.rules.notation.reader import Reading, parse, read, result_of
from ninefold.rules.notation.source import MAX_INPUT, ParseError
from ninefold.rules.notation.tags import FORMAT_VERSION, tag_line

__all__ = [
    "FORMAT_VERSION",
    "MAX_INPUT",
    "ParseError",
    "Reading",
    "notate",
    "parse",
    "read",
    "result_of",
    "tag_line",
]
