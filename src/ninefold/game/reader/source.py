"""From whatever was saved or pasted to numbered lines of text."""

import codecs
import re
from typing import NamedTuple

from ninefold.core.errors import ParseError

MAX_INPUT = 1_000_000
"""The most bytes, or characters, that are read."""
_MAX_LINES = 2_000
"""The most lines, not counting blank ones."""

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


class Line(NamedTuple):
    number: int
    text: str


def lines_of(source: str | bytes) -> list[Line]:
    """The lines that are not blank, numbered as an editor would."""
    if not isinstance(source, str | bytes | bytearray):
        raise TypeError(f"expected text, not {type(source).__name__}; nf.load reads a file")
    if len(source) > MAX_INPUT:
        unit = "characters" if isinstance(source, str) else "bytes"
        raise ParseError(f"the input is too large: the limit is {MAX_INPUT:,} {unit}")
    text = source if isinstance(source, str) else _decode(source)
    text = _TERMINAL_COLOUR.sub("", text.translate(_INVISIBLE))
    # Ctrl-Z ends a text file on DOS.
    rows = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"))
    lines = [Line(number, row) for number, row in enumerate(rows, 1) if not is_blank(row)]
    if len(lines) > _MAX_LINES:
        raise ParseError(f"the input is too large: the limit is {_MAX_LINES:,} lines")
    for line in lines:
        if found := _CONTROL.search(line.text):
            raise ParseError(f"this is not plain text: it holds {found[0]!r}", line.number)
    return lines


def is_blank(text: str) -> bool:
    # A run of tabs may be a row of empty cells from a spreadsheet.
    return not text.strip() and text.count("\t") < 2


def _decode(data: bytes) -> str:
    encoding = next((name for marks, name in _BYTE_ORDER_MARKS if data.startswith(marks)), None)
    if encoding is None and 5 * data.count(0) > len(data):
        # UTF-16 with no mark: the zero half of each ASCII character shows the byte order.
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None:
            return data.decode("cp1252", errors="replace")
        line = data[: error.start].count(b"\n") + 1
        raise ParseError(f"this is not plain text: {error.reason} in {encoding}", line) from None
