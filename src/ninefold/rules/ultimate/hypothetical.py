"""Positions that no game reaches, for asking "what if the reply were sent elsewhere?"."""

from collections.abc import Hashable

from ninefold.core.position import opponent
from ninefold.rules.ultimate.position import Ultimate


class _Hypothetical(Ultimate):
    """Real marks, with any side to move on any board."""

    __slots__ = ()

    def _key(self) -> Hashable:
        # After a pass the marks no longer tell whose turn it is.
        return super()._key(), self._turn


def sent_to(position: Ultimate, board: int | None) -> Ultimate:
    """The same marks and turn, with the next move forced to `board` (None for a free move)."""
    return _suppose(position, position.turn, board)


def passed(position: Ultimate) -> Ultimate:
    """The same marks, with the other side to move anywhere."""
    return _suppose(position, opponent(position.turn), None)


def open_boards(position: Ultimate) -> list[int]:
    return [board for board, state in enumerate(position.boards) if state == "."]


def _suppose(position: Ultimate, turn: str, board: int | None) -> Ultimate:
    supposed = _Hypothetical()
    for kind in Ultimate.__mro__:
        for slot in getattr(kind, "__slots__", ()):
            setattr(supposed, slot, getattr(position, slot))
    supposed._turn = turn
    supposed._send_to(board)
    return supposed
