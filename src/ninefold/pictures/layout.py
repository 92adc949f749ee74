"""Where each cell lies and what it is called. Every view of a board uses the same layout."""

from functools import cache, cached_property

Point = tuple[float, float]
Symmetry = tuple[int, ...]
"""For each move, the move that it becomes."""

_BOARD_GAP = 0.42
"""The space between Ultimate's small boards, in cells."""


class Layout:
    """A square grid. Points are in cells from its middle, with x to the right and y downwards."""

    def __init__(self, size: int, nested: bool) -> None:
        self.size = size
        self.nested = nested
        """Whether this is Ultimate's grid of nine small boards."""
        self.cell_count = size * size
        self.width = size + (2 * _BOARD_GAP if nested else 0)
        self.columns = "abcdefghijklmno"[:size]
        self.row_and_column = tuple(map(self._locate, range(self.cell_count)))
        """For each move, its row (from the top) and its column."""
        self.names = tuple(f"{self.columns[c]}{size - r}" for r, c in self.row_and_column)
        self.numbers = {name: move for move, name in enumerate(self.names)}
        self.rows = tuple(
            tuple(self.numbers[f"{column}{size - row}"] for column in self.columns)
            for row in range(size)
        )
        """The moves as they lie on the grid, top row first."""
        self.offsets = tuple(
            index - (size - 1) / 2 + (_BOARD_GAP * (index // 3 - 1) if nested else 0)
            for index in range(size)
        )
        """The middle of each row or column."""
        self.centres = tuple((self.offsets[c], self.offsets[r]) for r, c in self.row_and_column)
        self.board_centres = self.centres[4::9] if nested else ()

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The eight ways to turn or flip the grid."""
        found, rows = [], list(self.rows)
        for _ in range(4):
            rows = list(zip(*reversed(rows), strict=True))
            for grid in (rows, rows[::-1]):
                found.append(tuple(grid[row][column] for row, column in self.row_and_column))
        return tuple(found)

    def _locate(self, move: int) -> tuple[int, int]:
        if not self.nested:
            return divmod(move, self.size)
        board, cell = divmod(move, 9)
        return 3 * (board // 3) + cell // 3, 3 * (board % 3) + cell % 3

    def __repr__(self) -> str:
        return f"layout_of({self.size}, {self.nested})"


@cache
def layout_of(size: int, nested: bool) -> Layout:
    return Layout(size, nested)
