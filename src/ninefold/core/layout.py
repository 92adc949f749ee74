"""Where each cell lies and what it is called. Every view of a board uses the same layout."""

import string
from functools import cache, cached_property

Point = tuple[float, float]
Symmetry = tuple[int, ...]
"""For each move, the move that it becomes."""

_BOARD_GAP = 0.42
"""The space between small boards, in cells."""


class Layout:
    """A rectangular grid. Points are in cells from its middle, with x rightwards and y downwards.

    Cells are numbered along the rows. A `nested` grid is nine small boards, and is numbered board
    by board. With `gravity`, a piece falls down its column.
    """

    def __init__(self, rows: int, columns: int, nested: bool, gravity: bool) -> None:
        self.nested, self.gravity = nested, gravity
        self.size = max(rows, columns)
        self.cell_count = rows * columns
        letters = ["", *string.ascii_lowercase]
        self.columns = tuple(letters[c // 26] + letters[1 + c % 26] for c in range(columns))
        self.row_and_column = tuple(map(self._locate, range(self.cell_count)))
        """For each cell, its row (from the top) and its column."""
        self.names = tuple(f"{self.columns[c]}{rows - r}" for r, c in self.row_and_column)
        self.numbers = {name: cell for cell, name in enumerate(self.names)}
        self.rows = tuple(
            tuple(self.numbers[f"{column}{rows - row}"] for column in self.columns)
            for row in range(rows)
        )
        """The cells as they lie on the grid, top row first."""
        self.xs, self.ys = self._middles(columns), self._middles(rows)
        self.width, self.height = 2 * self.xs[-1] + 1, 2 * self.ys[-1] + 1
        self.span = max(self.width, self.height)
        self.centres = tuple((self.xs[c], self.ys[r]) for r, c in self.row_and_column)
        self.board_centres = self.centres[4::9] if nested else ()

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The eight ways to turn or flip a square grid."""
        found, rows = [], list(self.rows)
        for _ in range(4):
            rows = list(zip(*reversed(rows), strict=True))
            for grid in (rows, rows[::-1]):
                found.append(tuple(grid[row][column] for row, column in self.row_and_column))
        return tuple(found)

    def _middles(self, count: int) -> tuple[float, ...]:
        gap = _BOARD_GAP if self.nested else 0
        return tuple(index - (count - 1) / 2 + gap * (index // 3 - 1) for index in range(count))

    def _locate(self, cell: int) -> tuple[int, int]:
        if not self.nested:
            return divmod(cell, len(self.columns))
        board, cell = divmod(cell, 9)
        return 3 * (board // 3) + cell // 3, 3 * (board % 3) + cell % 3


@cache
def layout_of(rows: int, columns: int, nested: bool = False, gravity: bool = False) -> Layout:
    return Layout(rows, columns, nested, gravity)
