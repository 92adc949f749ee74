"""A search that was only watched from outside: its moves are known, and its values are not."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ninefold._words import counted
from ninefold.rules import Position, move_name
from ninefold.search.judge import Judge
from ninefold.search.recording import Kind, Recording
from ninefold.search.result import Search
from ninefold.search.settings import Settings

Play = tuple[int, Any, str]
"""The number of the node played on (the root is 0), the move, and whose turn it then was."""


class _Sightings(Recording):
    """One step a node, in the order seen, which need not be depth first."""

    def __init__(self, max_side: str, plays: Iterable[Play]) -> None:
        super().__init__(max_side, 0)
        self._children: dict[int, list[int]] = {}
        for node, (parent, move, turn) in enumerate([(-1, None, max_side), *plays]):
            if node and not 0 <= parent < node:
                raise ValueError(f"play {node} is on node {parent}, which was not seen before it")
            self.parents.append(parent)
            self.moves.append(move)
            self.is_max.append(turn == max_side)
            self.first_steps.append(node)
            self._children.setdefault(parent, []).append(node)
        self.step_count = len(self.moves)
        self._sizes = [1] * self.step_count
        for node in range(self.step_count - 1, 0, -1):
            self._sizes[self.parents[node]] += self._sizes[node]

    def children(self, node: int) -> Iterator[int]:
        return iter(self._children.get(node, ()))

    def size(self, node: int) -> int:
        return self._sizes[node]

    def best_child(self, node: int) -> None:
        return None

    def last_step(self, node: int) -> int:
        return node

    def step(self, number: int) -> tuple[Kind, int, None]:
        return "play", number, None


class ObservedSearch(Search):
    """A tree of observed moves. Every value, bound, alpha and beta in it is None.

    Play number `n`, counting from 1, makes node `n` and is step `n`.
    """

    has_values = False

    reference: Search | None = None
    """A search that the explorer shows beside this one."""
    opening_step = 0
    """Where the explorer opens."""
    note = ""
    """A sentence that the explorer shows above the trees."""

    def __init__(
        self, position: Position, plays: Iterable[Play], move: Any = None, name: str = "the player"
    ) -> None:
        record = _Sightings(position.turn, plays)
        super().__init__(position, record, Judge(position, None, None), Settings("observed"))
        self._move = move
        self._name = name

    @property
    def title(self) -> str:
        return self._name

    @property
    def move(self) -> Any:
        """The move that was returned."""
        return self._move

    @cached_property
    def score(self) -> Any:
        """None, since no value was seen."""
        return None

    def __repr__(self) -> str:
        work = counted(self.nodes, "node")
        if self.move not in tuple(self.position.moves):
            return f"<Search by {self.title}: no legal move; {work}>"
        return f"<Search by {self.title}: move {move_name(self.position, self.move)}; {work}>"
