"""Winning lines, and sets of cells held as the bits of an integer."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

Line = tuple[int, ...]


@cache
def winning_lines(rows: int, columns: int, in_a_row: int) -> tuple[Line, ...]:
    """Every run of `in_a_row` row-major cells along a row, a column or a diagonal."""
    reach = in_a_row - 1
    return tuple(
        tuple((row + step * down) * columns + column + step * right for step in range(in_a_row))
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(rows - reach * down)
        for column in range(columns)
        if 0 <= column + reach * right < columns
    )


def mask_of(cells: Line) -> int:
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> Line:
    return tuple(cell for cell in range(mask.bit_length()) if mask >> cell & 1)


LINE_IN: tuple[Line | None, ...] = tuple(
    next((line for line in winning_lines(3, 3, 3) if mask & mask_of(line) == mask_of(line)), None)
    for mask in range(512)
)
"""For each set of cells of a 3×3 grid, a line that it holds, or None."""


@cache
def line_masks(rows: int, columns: int, in_a_row: int) -> tuple[int, ...]:
    return tuple(map(mask_of, winning_lines(rows, columns, in_a_row)))


@cache
def lines_through(rows: int, columns: int, in_a_row: int) -> list[list[tuple[int, Line]]]:
    """For each cell, the lines that pass through it, each with its mask."""
    lines = [(mask_of(line), line) for line in winning_lines(rows, columns, in_a_row)]
    return [[each for each in lines if cell in each[1]] for cell in range(rows * columns)]


def open_line_lead(mine: int, theirs: int, lines: Iterable[int]) -> Counter[int]:
    """By the marks that they hold, my unblocked lines less the opponent's."""
    lead: Counter[int] = Counter()
    taken = mine | theirs
    for line in lines:
        if line & taken:
            if not line & theirs:
                lead[(line & mine).bit_count()] += 1
            elif not line & mine:
                lead[(line & theirs).bit_count()] -= 1
    return lead
