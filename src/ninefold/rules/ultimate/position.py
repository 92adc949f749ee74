"""The rules of Ultimate."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from typing import Self

from ninefold.core.layout import Layout, layout_of
from ninefold.core.position import Outcome, opponent
from ninefold.rules.grid import GridPosition
from ninefold.rules.lines import LINE_IN, cells_of

BOARD_NAMES = (
    *("top-left", "top-middle", "top-right"),
    *("middle-left", "centre", "middle-right"),
    *("bottom-left", "bottom-middle", "bottom-right"),
)
"""For sentences, where "the right board" would read as "the correct board"."""
SAVED_NAMES = tuple(name.removeprefix("middle-").removesuffix("-middle") for name in BOARD_NAMES)
"""For a position's text."""
_ALL_NINE = 0b111_111_111


@cache
def _empty_cells(board: int, taken: int) -> tuple[int, ...]:
    return tuple(9 * board + cell for cell in cells_of(_ALL_NINE & ~taken))


@lru_cache(maxsize=4096)
def _board_states(x: int, o: int, drawn: int) -> str:
    marks = (("X", x), ("O", o), ("D", drawn))
    return "".join(
        next((mark for mark, boards in marks if boards >> board & 1), ".") for board in range(9)
    )


class Ultimate(GridPosition):
    """The empty board of Ultimate tic-tac-toe.

    `tiebreak` settles a game with no line of boards: "count" gives it to whoever won more
    boards, and "draw" calls it a draw. `drawn_board` says who can use a drawn board in a line:
    "dead" for neither player, or "both".

    >>> Ultimate().play("e5", "a9")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ninefold...IllegalMoveError: e5 sent you to the centre board; a9 is in the top-left board
    """

    __slots__ = ("_drawn", "_drawn_board", "_forced", "_o_boards", "_tiebreak", "_x_boards")

    def __init__(self, tiebreak: str = "count", drawn_board: str = "dead") -> None:
        if tiebreak not in ("count", "draw"):
            raise ValueError(f"tiebreak must be 'count' or 'draw', not {tiebreak!r}")
        if drawn_board not in ("dead", "both"):
            raise ValueError(f"drawn_board must be 'dead' or 'both', not {drawn_board!r}")
        self._tiebreak = tiebreak
        self._drawn_board = drawn_board
        self._x = self._o = self._x_boards = self._o_boards = self._drawn = 0
        self._turn = "X"
        self._forced: int | None = None
        self._moves = tuple(range(81))
        self._outcome = self._last = None

    @classmethod
    def _from_cells(
        cls, cells: str, forced: int | None, tiebreak: str = "count", drawn_board: str = "dead"
    ) -> Self:
        """The position with these marks, in move order. ValueError says why there can be none.

        As in play, being sent to a closed board means a free choice.
        """
        if forced is not None and forced not in range(9):
            raise ValueError(f"the forced board must be from 0 to 8, not {forced!r}")
        position = cls(tiebreak, drawn_board)
        position._set_marks(cells)
        for board, name in enumerate(BOARD_NAMES):
            if all(LINE_IN[marks >> 9 * board & _ALL_NINE] for marks in position.bitboards):
                raise ValueError(f"both X and O have a line in the {name} board")
            position._close_if_decided(board)
        won_line = {"X": LINE_IN[position._x_boards], "O": LINE_IN[position._o_boards]}
        if all(won_line.values()):
            raise ValueError("both X and O have a line of boards, but the game ends at the first")
        if won_line[turn := position._turn]:
            raise ValueError(f"{turn} has a line of boards, but {opponent(turn)} has moved since")
        position._outcome = position._find_outcome()
        position._send_to(forced)
        return position

    @property
    def tiebreak(self) -> str:
        return self._tiebreak

    @property
    def drawn_board(self) -> str:
        return self._drawn_board

    @property
    def forced(self) -> int | None:
        """The board (0-8) that the next move must be in, or None for a free choice."""
        return self._forced

    @property
    def boards(self) -> str:
        """One character a small board: won by "X" or "O", "D" for drawn, or "." for open."""
        return _board_states(self._x_boards, self._o_boards, self._drawn)

    @property
    def layout(self) -> Layout:
        return layout_of(9, 9, nested=True)

    def _text(self) -> str:
        forced = "any" if self._forced is None else SAVED_NAMES[self._forced]
        return (
            f"ultimate {'/'.join(self._rows())} forced={forced} "
            f"tiebreak={self._tiebreak} drawn_board={self._drawn_board}"
        )

    def _after(self, move: int) -> Self:
        after = object.__new__(type(self))
        after._tiebreak, after._drawn_board = self._tiebreak, self._drawn_board
        after._x_boards, after._o_boards, after._drawn = self._x_boards, self._o_boards, self._drawn
        after._last = move
        if self._turn == "X":
            after._x, after._o, after._turn = self._x | 1 << move, self._o, "O"
        else:
            after._x, after._o, after._turn = self._x, self._o | 1 << move, "X"
        after._outcome = after._find_outcome() if after._close_if_decided(move // 9) else None
        after._send_to(move % 9)
        return after

    def _close_if_decided(self, board: int) -> bool:
        x, o = self._x >> 9 * board & _ALL_NINE, self._o >> 9 * board & _ALL_NINE
        if LINE_IN[x]:
            self._x_boards |= 1 << board
        elif LINE_IN[o]:
            self._o_boards |= 1 << board
        elif x | o == _ALL_NINE:
            self._drawn |= 1 << board
        else:
            return False
        return True

    def _send_to(self, board: int | None) -> None:
        closed = self._x_boards | self._o_boards | self._drawn
        taken = self._x | self._o
        if self._outcome is not None:
            self._forced, self._moves = None, ()
        elif board is not None and not closed >> board & 1:
            self._forced, self._moves = board, _empty_cells(board, taken >> 9 * board & _ALL_NINE)
        else:
            self._forced, self._moves = None, ()
            for free in range(9):
                if not closed >> free & 1:
                    self._moves += _empty_cells(free, taken >> 9 * free & _ALL_NINE)

    def _find_outcome(self) -> Outcome | None:
        shared = self._drawn if self._drawn_board == "both" else 0
        x_line, o_line = LINE_IN[self._x_boards | shared], LINE_IN[self._o_boards | shared]
        if x_line and o_line:
            return Outcome(None, "a drawn board completed a line for both players")
        if line := x_line or o_line:
            winner = "X" if x_line else "O"
            helped = ", counting a drawn board" if any(shared >> b & 1 for b in line) else ""
            return Outcome(winner, f"{winner} has three boards in a line{helped}", line)
        if self._x_boards | self._o_boards | self._drawn != _ALL_NINE:
            return None
        if self._tiebreak == "draw":
            return Outcome(None, "every board is closed and nobody has a line")
        x, o = self._x_boards.bit_count(), self._o_boards.bit_count()
        if x == o:
            return Outcome(None, f"nobody has a line, and the boards are level at {x} each")
        winner, tally = "X" if x > o else "O", f"{max(x, o)} to {min(x, o)}"
        return Outcome(winner, f"nobody has a line, and {winner} has more boards, {tally}")

    def _why_illegal(self, move: int, names: Sequence[str] = BOARD_NAMES) -> str:
        board = move // 9
        where = f"{self.name(move)} is in the {names[board]} board"
        if self._forced not in (None, board):
            cause = "you must play in"
            if self._last is not None:
                cause = f"{self.name(self._last)} sent you to"
            return f"{cause} the {names[self._forced]} board; {where}"
        if self.cells[move] != ".":
            return super()._why_illegal(move)
        return f"{where}, which {self.boards[board]} has already won"

    def _unusual_rules(self) -> str:
        if (self._tiebreak, self._drawn_board) == ("count", "dead"):
            return ""
        return f"tiebreak={self._tiebreak} drawn_board={self._drawn_board}"

    def _key(self) -> Hashable:
        return self._x, self._o, self._forced, self._tiebreak, self._drawn_board


def require_ultimate(position: object, lead: str, *, standard: bool = True) -> Ultimate:
    """For a feature that only this game has. `standard` also refuses a subclass's own rules."""
    if not isinstance(position, Ultimate) or (standard and position._changes_rules):
        raise TypeError(f"{lead} {type(position).__name__}")
    return position


def takes_board(position: Ultimate, move: int) -> bool:
    """Whether a legal move wins the small board in which it lands."""
    return position.play(move).boards[move // 9] == position.turn


def gives_free_move(after: Ultimate) -> bool:
    return after.outcome is None and after.forced is None
