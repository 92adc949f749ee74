"""A game: where it began, the moves since, and those that can be redone."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from ninefold.rules import IllegalMoveError, Outcome, Position, Ultimate, move_name
from ninefold.rules.position import reads_names, whole_number


class Game:
    """The history of one game, from `position` (by default, the empty Ultimate board).

    >>> game = Game()
    >>> game.play("e5", "d6")
    >>> game.undo()
    >>> game.moves
    (40,)
    """

    def __init__(self, position: Position | None = None, *, x: str = "", o: str = "") -> None:
        start = Ultimate() if position is None else position
        if isinstance(start, type) or not all(
            hasattr(start, part) for part in ("turn", "moves", "play", "outcome")
        ):
            raise TypeError(f"a game starts from a position, such as nf.Ultimate(), not {start!r}")
        for name in (x, o):
            if not isinstance(name, str):
                raise TypeError(f"x and o are names, not {name!r}; nf.play takes players")
        self.players = {"X": x, "O": o}
        """Each side's name."""
        self._positions: list[Position] = [start]
        self._line: list[Any] = []
        self._played = 0
        self._on_change: Callable[[], None] | None = None

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[self._played]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(self._positions[: self._played + 1])

    @property
    def moves(self) -> tuple[Any, ...]:
        return tuple(self._line[: self._played])

    @property
    def undone(self) -> tuple[Any, ...]:
        """The moves that `redo` would play, next first."""
        return tuple(self._line[self._played :])

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    def play(self, *moves: Any) -> None:
        """Play moves and forget those undone. If any is illegal, nothing changes."""
        steps = list(_replay(self.position, moves))
        if steps:
            self._line[self._played :] = [move for move, _ in steps]
            self._positions[self._played + 1 :] = [position for _, position in steps]
            self.go_to(len(self._line))

    def undo(self) -> None:
        if self._played == 0:
            raise IndexError("there is no move to undo")
        self.go_to(self._played - 1)

    def redo(self) -> None:
        if not self.undone:
            raise IndexError("there is no move to redo")
        self.go_to(self._played + 1)

    def go_to(self, played: int) -> None:
        """Undo or redo until this many moves stand."""
        if whole_number(played) not in range(len(self._line) + 1):
            raise IndexError(f"the game has from 0 to {len(self._line)} moves, not {played!r}")
        self._played = int(played)
        if self._on_change:
            self._on_change()

    @property
    def text(self) -> str:
        """The game's record, as `save` writes it."""
        from ninefold.game.record import dumps

        return dumps(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record for `nf.load`. If saving fails, an older file is left whole."""
        from ninefold.game.record import save

        save(self, path)

    def __copy__(self) -> "Game":
        twin = Game(self.start, x=self.players["X"], o=self.players["O"])
        twin._positions, twin._line, twin._played = self._positions[:], self._line[:], self._played
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_on_change": None}

    def __repr__(self) -> str:
        names = " ".join(map(move_name, self._positions, self.moves)) or "no moves"
        state = self.outcome.reason if self.outcome else f"{self.position.turn} to move"
        return f"<Game of {type(self.start).__name__}: {names}; {state}>"

    def _repr_svg_(self) -> str | None:
        draw = getattr(self.position, "_repr_svg_", None)
        return draw() if draw else None


def _replay(position: Any, moves: Iterable[Any]) -> Iterable[tuple[Any, Position]]:
    for move in moves:
        if reads_names(position):
            move = position.number(move)
        elif position.outcome is not None or move not in position.moves:
            # A teacher's own game may not check its moves.
            raise IllegalMoveError(f"{move!r} is not a legal move here")
        position = position.play(move)
        yield move, position
