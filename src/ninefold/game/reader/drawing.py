"""The marks in a board that someone drew in text, with or without grid lines and labels."""

import math
import re
import string
from collections import Counter
from collections.abc import Iterator

from ninefold.core.errors import ParseError
from ninefold.core.words import quoted
from ninefold.game.reader.source import Line

_LOOKALIKES = str.maketrans(
    dict.fromkeys("×✕✖✗❌", "x")
    | dict.fromkeys("○◯⭕", "o")
    | dict.fromkeys("·•⬜□", ".")
    | dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-")
    # Of the box-drawing characters, uprights part cells and all the rest belong to grid lines.
    | dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("│┃║╎┆‖", "|")
    | dict.fromkeys("'\"[]()\ufe0f", " ")
)
_ROW_LABEL = re.compile(r"^ *[|,;\t]? *\d{1,2}(?: ?[:)]|\.(?= ))?|(?<=[ |])\d{1,2} *$")
_DIVIDERS = re.compile(r"[|,;\t]")
_NOT_CELLS = re.compile(r"[\s|,;]")
_CELLS = frozenset("xo.-_")
_MAX_ROW_LENGTH = 2_000


def is_drawing(text: str) -> bool:
    """Whether a line is part of a drawn board: a row, a grid line or the column labels."""
    if len(text) > _MAX_ROW_LENGTH:
        return False
    text = text.translate(_LOOKALIKES)
    rest = _ROW_LABEL.sub("", text)
    if not _NOT_CELLS.sub("", rest):
        return "|" in text or rest == text
    return _is_grid_line(text) or set(_NOT_CELLS.sub("", rest)) <= _CELLS | {"/"}


def is_mistyped_row(text: str) -> bool:
    """Whether a line that is not a row of a board seems meant as one."""
    cells = _NOT_CELLS.sub("", text)
    is_mostly_marks = 2 * sum(cell in "xo./" for cell in cells) > len(cells) > 2
    return is_mostly_marks and not re.search(r"[a-o][1-9]", text)


def has_cells(text: str) -> bool:
    """Whether a line of a drawing could hold a board's cells, rather than underline a title."""
    return bool(re.search(r"[xo.|]", text.translate(_LOOKALIKES)))


def is_column_labels(text: str) -> bool:
    labels = _NOT_CELLS.sub("", text.translate(_LOOKALIKES))
    runs = (string.ascii_lowercase, "123456789101112131415", "01234567891011121314")
    return len(labels) > 1 and any(run.startswith(labels) for run in runs)


def rows_of(lines: list[Line], square: bool = True) -> list[str]:
    """The board as equal rows of "X", "O" and ".", top row first."""
    drawn = [
        Line(number, _ROW_LABEL.sub("", row.translate(_LOOKALIKES)))
        for number, text in lines
        for row in re.split(r"/|\] ?,? ?\[", text.strip(" ").rstrip("/"))
        if not _is_grid_line(row.translate(_LOOKALIKES))
    ]
    for attempt in (_with_blank_cells, _with_marked_cells) if square else (_rectangle,):
        if rows := attempt(drawn):
            return [re.sub(r"[^XO]", ".", row.upper()) for row in rows]
    raise _not_square(drawn or lines)


def is_square(lines: list[Line]) -> bool:
    try:
        return bool(lines and rows_of(lines))
    except ParseError:
        return False


def _is_grid_line(text: str) -> bool:
    return bool(re.search(r"[+=:]", text)) and set(text) <= set("+=:-_| ")


def _with_marked_cells(lines: list[Line]) -> list[str] | None:
    """Read a board whose every empty cell is drawn."""
    rows = [row for line in lines if (row := _NOT_CELLS.sub("", line.text))]
    if len(rows) == 1:
        return _folded(rows[0], lines[0].number)
    # A run of dashes may be a grid line or an empty row. Only one reading makes a square.
    for width in sorted({len(row) for row in rows}):
        wide = [row for row in rows if len(row) == width or not _is_dashes(row)]
        for kept in _without_grid_lines(wide):
            if len(kept) == width > 1 and all(len(row) == width for row in kept):
                return kept
    return None


def _rectangle(lines: list[Line]) -> list[str] | None:
    rows = [row for line in lines if (row := _NOT_CELLS.sub("", line.text))]
    return rows if len({len(row) for row in rows}) == 1 else None


def _without_grid_lines(rows: list[str]) -> Iterator[list[str]]:
    yield rows
    yield [row for row in rows if not _is_dashes(row)]
    # Lines after every row or every third, without and with a border.
    for period, first in ((2, 1), (2, 0), (4, 3), (4, 0)):
        if all(map(_is_dashes, rows[first::period])):
            yield [row for index, row in enumerate(rows) if index % period != first]


def _with_blank_cells(lines: list[Line]) -> list[str] | None:
    """Read a board with a divider between cells, where an empty one may be left blank."""
    table = [
        [cell.strip() for cell in _DIVIDERS.split(line.text)]
        for line in lines
        if not re.search(r"--|__", line.text) or not _is_dashes(_NOT_CELLS.sub("", line.text))
    ]
    size = len(table)
    if size == 1:
        cells = "".join(cell or "." for cell in table[0])
        return _folded(cells, lines[0].number) if len(cells) == len(table[0]) > 4 else None
    if any(len(cell) > 1 for row in table for cell in row):
        return None
    if all(len(row) == size + 2 and not row[0] and not row[-1] for row in table):
        table = [row[1:-1] for row in table]
    elif any(len(row) != size for row in table):
        return None
    return ["".join(cell or "." for cell in row) for row in table]


def _folded(cells: str, line: int) -> list[str] | None:
    """A whole board written as one row."""
    size = math.isqrt(len(cells))
    if size < 2 or size * size != len(cells):
        return None
    if size == 9:
        cause = "81 cells in one row could run along the rows or board by board"
        raise ParseError(f"{cause}; put a / between the grid's rows", line)
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def _is_dashes(row: str) -> bool:
    return set(row) in ({"-"}, {"_"})


def _not_square(lines: list[Line]) -> ParseError:
    rows = [(line, _NOT_CELLS.sub("", line.text)) for line in lines]
    marked = [(line, row) for line, row in rows if row and not _is_dashes(row)] or rows
    width = Counter(len(row) for _, row in marked).most_common(1)[0][0]
    for line, row in marked:
        if len(row) != width:
            cause = f"the row {quoted(line.text)} has {len(row)} cells, but others have {width}"
            return ParseError(f"{cause}; write . for an empty cell", line.number)
    count = sum(len(row) == width for _, row in rows)
    shape = f"{width} cells" if count == 1 else f"{count} rows of {width} cells"
    return ParseError(f"a board must be square, but this has {shape}", lines[0].number)
