"""What Classic and Ultimate share: marks on a square grid of named cells."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Self

from ninefold.pictures.diagram import Diagram
from ninefold.pictures.layout import Layout
from ninefold.rules.position import IllegalMoveError, Outcome, whole_number

if TYPE_CHECKING:
    from IPython.lib.pretty import RepresentationPrinter


class GridPosition(ABC):
    """An immutable position in a game of X and O."""

    __slots__ = ("_last", "_moves", "_o", "_outcome", "_turn", "_x")

    _x: int
    _o: int
    _turn: str
    _moves: tuple[int, ...]
    _outcome: Outcome | None
    _last: int | None

    @property
    def turn(self) -> str:
        """Who moves next: "X" or "O"."""
        return self._turn

    @property
    def moves(self) -> tuple[int, ...]:
        """The legal moves, ascending. There are none once the game is over."""
        return self._moves

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome

    @property
    def last_move(self) -> int | None:
        """The move that led here, if known. Positions are equal whatever it was."""
        return self._last

    @property
    def bitboards(self) -> tuple[int, int]:
        """X's marks and O's marks; bit `m` stands for move `m`."""
        return self._x, self._o

    @property
    def cells(self) -> str:
        """One character for each move number: "X", "O", or "." for an empty cell."""
        x, o = self._x, self._o
        return "".join(
            "X" if x >> cell & 1 else "O" if o >> cell & 1 else "."
            for cell in range(self.layout.cell_count)
        )

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """Where each move lies on the grid."""

    @property
    @abstractmethod
    def diagram(self) -> Diagram:
        """The position as plain data, for drawing."""

    @property
    @abstractmethod
    def text(self) -> str:
        """The position and its rules on one line, which `parse` reads back."""

    @abstractmethod
    def _after(self, move: int) -> Self:
        """The position after a legal move."""

    @abstractmethod
    def _key(self) -> Hashable:
        """Everything that decides how the game can go on."""

    @abstractmethod
    def _unusual_rules(self) -> str:
        """What a reader of the printed board could not guess, or nothing."""

    def name(self, move: int | str) -> str:
        """The name of a cell, such as "e5"."""
        return self.layout.names[self.number(move)]

    def number(self, move: int | str) -> int:
        """The number of a cell, given its name or its number."""
        layout = self.layout
        is_name = isinstance(move, str)
        number = layout.numbers.get(str(move).strip().lower()) if is_name else whole_number(move)
        if number is None or not 0 <= number < layout.cell_count:
            raise IllegalMoveError(
                f"{reprlib.repr(move)} is not a cell: use a name from a1 to "
                f"{layout.columns[-1]}{layout.size} or a number from 0 to {layout.cell_count - 1}"
            )
        return number

    def play(self, *moves: int | str) -> Self:
        """The position after these moves, given as numbers or names."""
        position = self
        for move in moves:
            if type(move) is not int or move not in position._moves:
                move = position._legal_number(move)
            position = position._after(move)
        return position

    def _legal_number(self, move: int | str) -> int:
        number = self.number(move)
        if number in self._moves:
            return number
        if self._outcome is not None:
            reason = self._outcome.reason
            raise IllegalMoveError(f"{self.name(number)} comes after the game's end: {reason}")
        raise IllegalMoveError(self._why_illegal(number))

    def _why_illegal(self, move: int) -> str:
        return f"{self.name(move)} is already taken by {self.cells[move]}"

    def _set_marks(self, cells: str) -> None:
        """Fill in a new position's marks and turn from one character a move."""
        count = self.layout.cell_count
        if len(cells) != count or set(cells) - set("XO."):
            raise ValueError(f"expected {count} cells, each 'X', 'O' or '.'")
        crosses, noughts = cells.count("X"), cells.count("O")
        if crosses - noughts not in (0, 1):
            raise ValueError(
                f"X has {crosses} marks and O has {noughts}, but X moves first, "
                "so X must have as many as O or one more"
            )
        self._x = sum(1 << cell for cell, mark in enumerate(cells) if mark == "X")
        self._o = sum(1 << cell for cell, mark in enumerate(cells) if mark == "O")
        self._turn = "X" if crosses == noughts else "O"

    def _rows(self) -> list[str]:
        cells = self.cells
        return ["".join(cells[move] for move in row) for row in self.layout.rows]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GridPosition):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        return f"nf.parse({self.text!r})"

    def __str__(self) -> str:
        return f"{self.diagram}\n{self._unusual_rules()}".rstrip()

    def _repr_pretty_(self, printer: "RepresentationPrinter", cycle: bool) -> None:
        printer.text(str(self) if printer.indentation == 0 else repr(self))  # type: ignore[no-untyped-call]

    def _repr_svg_(self) -> str:
        from ninefold.pictures.board import board_svg

        return board_svg(self.diagram)
