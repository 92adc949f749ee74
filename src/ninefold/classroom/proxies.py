"""A stand-in for a position that notes each move played on it."""

from collections.abc import Callable
from typing import Any

from ninefold.core.position import Position, legal_move


class SeenEnough(BaseException):
    """Stops the player. Not an Exception, so that its own `except Exception` lets this by."""


class Watcher:
    """The tree of moves played so far. Node 0 is the root, and `plays[n - 1]` made node `n`."""

    def __init__(self, max_nodes: int) -> None:
        self.plays: list[tuple[int, Any, str]] = []
        """The node played on, the move, and whose turn it then was."""
        self.open = True
        self._max_nodes = max_nodes
        self._nodes: dict[tuple[int, Any], int] = {}

    def note(self, parent: int, move: Any, turn: str) -> int:
        try:
            key = parent, move
            known = self._nodes.get(key)
        except TypeError:  # A move of one's own game may be a list.
            key = parent, repr(move)
            known = self._nodes.get(key)
        if known is not None:
            return known
        if len(self.plays) + 1 >= self._max_nodes:
            raise SeenEnough
        self.plays.append((parent, move, turn))
        self._nodes[key] = len(self.plays)
        return len(self.plays)

    def close(self) -> None:
        """A player may keep positions in a cache; what it does with them later is not noted."""
        self.open = False
        self._nodes.clear()

    def depths(self) -> list[int]:
        depths = [0]
        for parent, _, _ in self.plays:
            depths.append(depths[parent] + 1)
        return depths


class Proxy:
    """Passes for a position, even to `isinstance`. A subclass adds `play`."""

    __slots__ = ("_real",)
    _real: Any

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __eq__(self, other: object) -> bool:
        return bool(self._real == (other._real if isinstance(other, Proxy) else other))

    def __hash__(self) -> int:
        return hash(self._real)

    def __repr__(self) -> str:
        return repr(self._real)

    def __str__(self) -> str:
        return str(self._real)

    def __iter__(self) -> Any:
        return iter(self._real)

    def __getitem__(self, key: Any) -> Any:
        return self._real[key]

    def __copy__(self) -> "Proxy":
        return self

    def __deepcopy__(self, memo: object) -> "Proxy":
        return self

    def __reduce_ex__(self, protocol: object) -> tuple[Callable[[Any], Any], tuple[Any]]:
        return _itself, (self._real,)


class Watched(Proxy):
    __slots__ = ("_node", "_watcher")

    def __init__(self, position: Position, watcher: Watcher, node: int = 0) -> None:
        self._real, self._watcher, self._node = position, watcher, node

    def play(self, *moves: Any) -> Any:
        position, node = self._real, self._node
        for move in moves:
            after = position.play(move)
            if self._watcher.open:
                known = move if type(move) is int else legal_move(position, move)
                node = self._watcher.note(node, known, after.turn)
            position = after
        return Watched(position, self._watcher, node) if self._watcher.open else position


def _itself(position: Any) -> Any:
    return position
