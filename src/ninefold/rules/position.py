"""What every game has in common."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says why."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winner: str | None
    """"X", "O", or None for a draw."""
    reason: str = ""
    line: tuple[int, ...] | None = None
    """The winning cells (Classic) or boards (Ultimate), if a line decided the game."""
    payoff: float | None = None
    """What the ending is worth to X, in a game such as `Tree` that ends in a number."""


class Position(Protocol):
    """All that a search needs from a game. A `name(move)` method is used if there is one."""

    @property
    def turn(self) -> str:
        """Who moves next."""

    @property
    def moves(self) -> Sequence[Any]:
        """The legal moves."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def play(self, move: Any, /) -> Self:
        """The position after a move. This one is left as it was."""


def opponent(side: str) -> str:
    return "O" if side == "X" else "X"


def move_name(position: Position, move: object) -> str:
    """What people call a move, in any game."""
    name = getattr(position, "name", None)
    return str(name(move) if callable(name) else move)


def whole_number(value: Any) -> int | None:
    """The value as an int if it is one (NumPy's included, True and False not), else None."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def perft(position: Position, depth: int) -> int:
    """Count the move sequences of exactly `depth` moves.

    >>> from ninefold import Ultimate
    >>> perft(Ultimate(), 2)
    720
    """
    if whole_number(depth) is None or depth < 0:
        raise ValueError(f"depth must be a whole number, 0 or more, not {depth!r}")
    return _count_sequences(position, depth)


def _count_sequences(position: Position, depth: int) -> int:
    if depth == 0:
        return 1
    if position.outcome is not None:
        return 0
    if depth == 1:
        return len(position.moves)
    return sum(_count_sequences(position.play(move), depth - 1) for move in position.moves)
