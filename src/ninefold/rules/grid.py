"""What the built-in board games share: X and O take turns to put a mark on a grid."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from ninefold.core.arguments import whole_number
from ninefold.core.commentary import Commentary
from ninefold.core.diagram import Diagram, Grid
from ninefold.core.errors import IllegalMoveError
from ninefold.core.layout import Layout, Symmetry
from ninefold.core.position import Outcome, Position, opponent
from ninefold.core.rulebook import Rulebook, rulebook
from ninefold.pictures.board import board_svg
from ninefold.rules.base import BuiltIn

if TYPE_CHECKING:
    from IPython.lib.pretty import RepresentationPrinter


_MARKS = str.maketrans("012", ".XO")


class GridPosition(BuiltIn, ABC):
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
        """X's marks and O's marks; bit `n` stands for cell `n`."""
        return self._x, self._o

    @property
    def cells(self) -> str:
        """One character for each cell: "X", "O", or "." for an empty cell."""
        # Read as hexadecimal, each bit becomes a digit of its own: 1 for X, and doubled, 2 for O.
        digits = int(f"{self._x:b}", 16) + 2 * int(f"{self._o:b}", 16)
        return f"{digits:0{self.layout.cell_count}x}"[::-1].translate(_MARKS)

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """Where each cell lies on the grid."""

    def diagram(self) -> Grid:
        """The marks, and the cell of each legal move."""
        places, spots = self._places(), self.layout.row_and_column
        return Grid(
            self._rows(), {move: spots[places[move]] for move in self.moves if move in places}
        )

    def _places(self) -> Mapping[Any, int]:
        return _own_cells(self.layout.cell_count)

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

    def _check_turn(self) -> None:
        if self.turn == opponent(self._turn) and type(self).outcome is GridPosition.outcome:
            raise TypeError(
                f"{type(self).__name__}.turn says {self.turn}, but on this board X and O take "
                "turns from X. For another order, write a game of your own with a diagram()"
            )

    def _identity(self) -> Hashable:
        if not self._changes_rules:
            return self._key()
        # A subclass's rules may depend on the last move, or on fields of its own.
        return type(self), self._key(), self._last, repr(self._fields(private=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GridPosition):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._key())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<{self.text}>" if self._changes_rules else f"nf.parse({self.text!r})"

    def __str__(self) -> str:
        return f"{rulebook(self).diagram()}\n{self._unusual_rules()}".rstrip()

    def _repr_pretty_(self, printer: "RepresentationPrinter", cycle: bool) -> None:
        printer.text(str(self) if printer.indentation == 0 else repr(self))  # type: ignore[no-untyped-call]

    def _repr_svg_(self) -> str:
        return board_svg(cast(Diagram, rulebook(self).diagram()))


@cache
def _own_cells(count: int) -> Mapping[int, int]:
    return {cell: cell for cell in range(count)}


class GridCommentary(Commentary):
    move_noun = "mark"

    def refusal(self, cell: int) -> str:
        try:
            self.position.play(self.position.layout.names[cell])
        except IllegalMoveError as error:
            return str(error)
        return super().refusal(cell)


class GridRulebook(Rulebook):
    commentary: ClassVar = GridCommentary

    @property
    def marks(self) -> tuple[int, int]:
        """The mover's marks and the opponent's, as bits."""
        position = self.position
        x, o = position._x, position._o
        return (x, o) if position._turn == "X" else (o, x)

    def diagram(self) -> Diagram | None:
        position = self.position
        if position.__class__.diagram is not GridPosition.diagram:
            return super().diagram()
        caption, line = self.commentary(position).caption(), getattr(position.outcome, "line", None)
        if line and not self.is_standard and not isinstance(line[0], int):
            line = tuple(position.layout.rows[row][column] for row, column in line)
        last = position._last
        if last is not None and not self.fills_cells:
            (last,) = self.cells_played([last], None)
        return Diagram(position.layout, position.cells, caption, position._places(), last, line)

    def cells_played(self, moves: Sequence[Any], start: Position | None) -> list[int | None]:
        if self.position.__class__.diagram is not GridPosition.diagram:
            return super().cells_played(moves, start)
        return list(map(self.position._places().get, moves))

    def turned_cells(self) -> Iterator[tuple[Symmetry, str]]:
        """The marks under each symmetry of a square grid."""
        cells = self.position.cells
        for symmetry in self.position.layout.symmetries if self.is_standard else ():
            yield symmetry, "".join(mark for _, mark in sorted(zip(symmetry, cells, strict=True)))
