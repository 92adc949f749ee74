"""Winning lines, and sets of cells held as the bits of an integer."""

from functools import cache

Line = tuple[int, ...]


@cache
def winning_lines(size: int, in_a_row: int) -> tuple[Line, ...]:
    """Every run of `in_a_row` row-major cells along a row, a column or a diagonal."""
    reach = in_a_row - 1
    return tuple(
        tuple((row + step * down) * size + column + step * right for step in range(in_a_row))
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(size - reach * down)
        for column in range(size)
        if 0 <= column + reach * right < size
    )


def mask_of(cells: Line) -> int:
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> Line:
    return tuple(cell for cell in range(mask.bit_length()) if mask >> cell & 1)


LINE_IN: tuple[Line | None, ...] = tuple(
    next((line for line in winning_lines(3, 3) if mask & mask_of(line) == mask_of(line)), None)
    for mask in range(512)
)
"""For each set of cells of a 3×3 grid, a line that it holds, or None."""
