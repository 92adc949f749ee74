"""What every game has in common."""

import operator
import reprlib
from collections.abc import Sequence
from contextlib import suppress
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


def reads_names(position: object) -> bool:
    """Whether it has a `number(name)` method. In a counting game, `number` may be a field."""
    return callable(getattr(position, "number", None))


def as_move(position: Any, move: Any) -> Any:
    """The move that a name stands for, read as `play` reads it; anything else, unchanged."""
    if isinstance(move, str) and reads_names(position):
        with suppress(IllegalMoveError):
            return position.number(move)
    return move


def same_position(first: object, second: object) -> bool:
    """A hand-written class often has no __eq__, and then its fields must speak for it."""
    kind = type(first)
    if kind is not type(second) or any("__eq__" in vars(base) for base in kind.__mro__[:-1]):
        return first == second
    return bool(getattr(first, "__dict__", first) == getattr(second, "__dict__", second))


def require_position(position: Any) -> None:
    """Name the usual slips: a class, a list, a whole game, or a class that lacks a part."""
    kind = type(position).__name__
    if isinstance(position, type):
        raise TypeError(f"expected a position, not a class: write {position.__name__}()")
    if isinstance(position, list | tuple | str) and not hasattr(position, "play"):
        wrapper = "nf.parse" if isinstance(position, str) else "nf.Tree"
        raise TypeError(f"expected a position, not a {kind}: write {wrapper}(...)")
    for name in ("turn", "moves", "outcome", "play"):
        if not hasattr(position, name):
            hint = "; use its .position" if hasattr(position, "position") else ""
            raise TypeError(
                f"a position needs turn, moves, outcome and play; {kind} has no {name}{hint}"
            )
        if name != "play" and callable(getattr(position, name)):
            raise TypeError(f"{kind}.{name} is a method, but must be an attribute or a @property")


def whole_number(value: Any) -> int | None:
    """The value as an int if it is one (NumPy's included, True and False not), else None."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def require_whole(name: str, value: object, least: int | None = None) -> int:
    """An argument as an int, or a ValueError that names it."""
    return _checked_whole(f"{name} must be", value, least)


def optional_whole(name: str, value: object, least: int | None = None) -> int | None:
    """The same for an argument that may be None."""
    return None if value is None else _checked_whole(f"{name} must be None or", value, least)


def _checked_whole(demand: str, value: object, least: int | None) -> int:
    number = whole_number(value)
    if number is None or (least is not None and number < least):
        bound = "" if least is None else f", {least} or more"
        raise ValueError(f"{demand} a whole number{bound}, not {reprlib.repr(value)}")
    return number


def perft(position: Position, depth: int) -> int:
    """Count the move sequences of exactly `depth` moves.

    >>> from ninefold import Ultimate
    >>> perft(Ultimate(), 2)
    720
    """
    require_position(position)
    return _count_sequences(position, require_whole("depth", depth, least=0))


def _count_sequences(position: Position, depth: int) -> int:
    if depth == 0:
        return 1
    if position.outcome is not None:
        return 0
    if depth == 1:
        return len(position.moves)
    return sum(_count_sequences(position.play(move), depth - 1) for move in position.moves)
