"""The eight ways to turn or flip a board."""

from functools import cache

from ninefold.pictures.layout import Layout
from ninefold.rules import Classic, Ultimate

BoardGame = Classic | Ultimate
Symmetry = tuple[int, ...]
"""For each move, the move that it becomes."""


@cache
def symmetries(layout: Layout) -> tuple[Symmetry, ...]:
    found, rows = [], list(layout.rows)
    for _ in range(4):
        rows = list(zip(*reversed(rows), strict=True))
        for grid in (rows, rows[::-1]):
            found.append(tuple(grid[row][column] for row, column in layout.row_and_column))
    return tuple(found)


def image(position: BoardGame, symmetry: Symmetry) -> BoardGame:
    """The position turned or flipped."""
    cells = "".join(mark for _, mark in sorted(zip(symmetry, position.cells, strict=True)))
    if isinstance(position, Classic):
        return Classic._from_cells(cells, position.size, position.in_a_row)
    forced = None if position.forced is None else symmetry[9 * position.forced] // 9
    return Ultimate._from_cells(cells, forced, position.tiebreak, position.drawn_board)


def standard_form(position: BoardGame) -> tuple[BoardGame, list[Symmetry]]:
    """The one image that stands for all eight, and every symmetry that leads to it."""
    images = {symmetry: image(position, symmetry) for symmetry in symmetries(position.layout)}
    standard = min(images.values(), key=lambda each: each.text)
    return standard, [symmetry for symmetry, each in images.items() if each == standard]
