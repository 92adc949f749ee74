"""Classic tic-tac-toe, on any square board up to 15×15."""

from collections.abc import Hashable
from functools import cache, reduce
from operator import and_
from typing import Self

from ninefold.pictures.diagram import Diagram
from ninefold.pictures.layout import Layout, layout_of
from ninefold.rules.grid import GridPosition
from ninefold.rules.lines import mask_of, winning_lines
from ninefold.rules.position import Outcome, opponent, whole_number

MAX_SIZE = 15
_FULL_BOARD = Outcome(None, "the board is full and nobody has a line")


class _Rules:
    """The tables that every position of one size and line length shares."""

    def __init__(self, size: int, in_a_row: int) -> None:
        self.size = size
        self.in_a_row = in_a_row
        lines = winning_lines(size, in_a_row)
        self.lines = [(mask_of(line), line) for line in lines]
        self.lines_through = [
            [(mask, line) for mask, line in self.lines if cell in line]
            for cell in range(size * size)
        ]

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return _rules_for, (self.size, self.in_a_row)


@cache
def _rules_for(size: int, in_a_row: int) -> _Rules:
    return _Rules(size, in_a_row)


@cache
def _win(side: str, line: tuple[int, ...]) -> Outcome:
    return Outcome(side, f"{side} has {len(line)} in a row", line)


class Classic(GridPosition):
    """The empty board of a game in which `in_a_row` marks in a line win (by default, `size`).

    >>> print(Classic().play("b2", "a1"))
    3  . . .
    2  . X .
    1  O . .
       a b c
    X to move
    """

    __slots__ = ("_rules",)

    def __init__(self, size: int = 3, in_a_row: int | None = None) -> None:
        side = whole_number(size)
        if side is None or not 2 <= side <= MAX_SIZE:
            raise ValueError(f"size must be a whole number from 2 to {MAX_SIZE}, not {size!r}")
        run = side if in_a_row is None else whole_number(in_a_row)
        if run is None or not 2 <= run <= side:
            raise ValueError(f"in_a_row must be a whole number from 2 to {side}, not {in_a_row!r}")
        self._rules = _rules_for(side, run)
        self._x = self._o = 0
        self._turn = "X"
        self._moves = tuple(range(side * side))
        self._outcome = self._last = None

    @classmethod
    def _from_cells(cls, cells: str, size: int, in_a_row: int | None = None) -> Self:
        """The position with these row-major marks. ValueError says why there can be none."""
        position = cls(size, in_a_row)
        position._set_marks(cells)
        position._outcome = position._find_outcome()
        empty = tuple(cell for cell, mark in enumerate(cells) if mark == ".")
        position._moves = () if position._outcome else empty
        return position

    def _find_outcome(self) -> Outcome | None:
        held = {
            side: [(mask, line) for mask, line in self._rules.lines if marks & mask == mask]
            for side, marks in (("X", self._x), ("O", self._o))
        }
        mover = opponent(self._turn)
        if held["X"] and held["O"]:
            raise ValueError("both X and O have a line, but the game ends at the first")
        if held[self._turn]:
            raise ValueError(f"{self._turn} has a line, but {mover} has moved since")
        if not held[mover]:
            return None if "." in self.cells else _FULL_BOARD
        if not reduce(and_, (mask for mask, _ in held[mover])):
            raise ValueError(f"{mover} has lines that no single last move could have completed")
        return _win(mover, held[mover][0][1])

    @property
    def size(self) -> int:
        return self._rules.size

    @property
    def in_a_row(self) -> int:
        return self._rules.in_a_row

    @property
    def layout(self) -> Layout:
        return layout_of(self._rules.size, False)

    @property
    def text(self) -> str:
        return f"classic {'/'.join(self._rows())} in_a_row={self.in_a_row}"

    @property
    def diagram(self) -> Diagram:
        outcome = self._outcome
        return Diagram(
            self.layout,
            self.cells,
            turn=None if outcome else self._turn,
            last=self._last,
            line=outcome.line if outcome else None,
            winner=outcome.winner if outcome else None,
            caption=outcome.reason if outcome else f"{self._turn} to move",
        )

    def _after(self, move: int) -> Self:
        after = object.__new__(type(self))
        rules = after._rules = self._rules
        after._last = move
        if self._turn == "X":
            marks = after._x = self._x | 1 << move
            after._o, after._turn = self._o, "O"
        else:
            marks = after._o = self._o | 1 << move
            after._x, after._turn = self._x, "X"
        for mask, line in rules.lines_through[move]:
            if marks & mask == mask:
                after._moves, after._outcome = (), _win(self._turn, line)
                return after
        moves = self._moves
        index = moves.index(move)
        after._moves = moves[:index] + moves[index + 1 :]
        after._outcome = None if after._moves else _FULL_BOARD
        return after

    def _unusual_rules(self) -> str:
        return "" if self.in_a_row == self.size <= 5 else f"{self.in_a_row} in a row wins"

    def _key(self) -> Hashable:
        return self._x, self._o, self._rules.size, self._rules.in_a_row
