"""What the built-in positions share, and what keeps a subclass of one honest."""

from functools import cached_property, wraps
from typing import Any, ClassVar

from ninefold.core.errors import IllegalMoveError
from ninefold.core.position import as_move
from ninefold.core.rulebook import Rulebook

_RULES = ("turn", "moves", "outcome", "play", "name", "number", "_after")


class BuiltIn:
    """A subclass that overrides a rule is a game of its own: it is held to its own `moves`, and
    gets none of what was made for the original, such as the engine or the notation."""

    __slots__ = ()
    _rulebook: ClassVar[type[Rulebook]]
    _changes_rules: ClassVar = False

    def __init_subclass__(cls, same_rules: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        game = next((base for base in cls.__mro__ if "_rulebook" in vars(base)), cls)
        if not same_rules and any(getattr(cls, n, 0) is not getattr(game, n, 0) for n in _RULES):
            cls._changes_rules = True
            _check_moves_of(cls)

    @property
    def text(self) -> str:
        """The position and its rules on one line, which `parse` reads back."""
        if not self._changes_rules:
            return self._text()
        fields = (f"{name}={value!r}" for name, value in self._fields().items())
        return " ".join([self._text(), f"subclass={type(self).__name__}", *fields])

    def _text(self) -> str:
        raise NotImplementedError

    def _check_turn(self) -> None:
        """Refuse a subclass whose `turn` the original's `play` would not follow."""

    def _fields(self, private: bool = False) -> dict[str, Any]:
        """The attributes that a subclass has given this position."""
        return {
            name: value
            for name, value in getattr(self, "__dict__", {}).items()
            if (private or name[0] != "_")
            and not isinstance(getattr(type(self), name, None), cached_property)
        }


def _check_moves_of(kind: Any) -> None:
    """The inherited `play` knows only the original's rules, and makes only its fields."""
    unchecked = kind.play

    @wraps(unchecked)
    def play(self: Any, *moves: Any) -> Any:
        if type(self) is not kind:  # A further subclass is calling super(), and has checked.
            return unchecked(self, *moves)
        position = self
        for asked in moves:
            move = as_move(position, asked)
            if position.outcome is not None or move not in position.moves:
                raise IllegalMoveError(f"{asked!r} is not a legal move in this {kind.__name__}")
            position._check_turn()
            before, position = position, unchecked(position, move)
            for name, value in before._fields().items():
                vars(position).setdefault(name, value)
        return position

    kind.play = play
