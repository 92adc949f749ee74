"""A recorded search as a sequence of small events."""

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, overload

from ninefold.search.node import Node, Value
from ninefold.search.recording import Kind

if TYPE_CHECKING:
    from ninefold.search.result import Search


class Step:
    """One thing that the search did. `kind` says which:

    "enter": it went down to a node, to try the moves there;
    "leaf": it went down to a node and scored it;
    "table": it went down to a node and found the answer in the table;
    "update": a node took in the value of `child`;
    "cutoff": a node skipped its other moves and went back up;
    "return": a node tried all its moves and went back up;
    "play": in a search that was only observed, a move was played.
    """

    def __init__(self, search: "Search", number: int) -> None:
        kind, node, child = search._record.step(number)
        self.number = number
        self.kind: Kind = kind
        self.node = search._node(node)
        self.child = None if child is None else search._node(child)

    @property
    def sentence(self) -> str:
        """What happened, in plain words."""
        from ninefold.search.narration import Narrator

        return Narrator(self.node.search).sentence(self)

    @property
    def best(self) -> Value:
        """The best value that the node has seen by the end of this step, or None."""
        if self.kind in ("enter", "leaf", "table", "play"):
            return None
        return best_so_far(self.node, self.child)

    @property
    def alpha(self) -> Value:
        """The node's alpha at the end of this step."""
        return window_with(self.node, self.best)[0]

    @property
    def beta(self) -> Value:
        """The node's beta at the end of this step."""
        return window_with(self.node, self.best)[1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return (self.number, self.node) == (other.number, other.node)

    def __hash__(self) -> int:
        return hash((self.number, self.node))

    def __repr__(self) -> str:
        return f"<Step {self.number}, {self.kind}: {self.sentence}>"

    def _repr_svg_(self) -> str:
        from ninefold.search.drawing import search_svg

        return search_svg(self.node.search.root, step=self)


def best_so_far(node: Node, last: Node | None = None) -> float:
    """The best value among a node's children, up to and including `last`."""
    record = node._record
    seen = [
        record.values[child]
        for child in record.children(node.index)
        if last is None or child <= last.index
    ]
    return max(seen) if node.is_max else min(seen)


def window_with(node: Node, best: float | None) -> tuple[Value, Value]:
    """A node's alpha and beta, once it has seen `best`."""
    if best is None or not node.search.settings.prunes:
        return node.alpha, node.beta
    if node.is_max:
        return max(node.alpha, best), node.beta
    return node.alpha, min(node.beta, best)


class Steps(Sequence[Step]):
    """All the steps of a search. Each is worked out when asked for, however many there are."""

    def __init__(self, search: "Search") -> None:
        self._search = search

    def __len__(self) -> int:
        return self._search._record.step_count

    @overload
    def __getitem__(self, number: int) -> Step: ...
    @overload
    def __getitem__(self, number: slice) -> list[Step]: ...
    def __getitem__(self, number: int | slice) -> Step | list[Step]:
        if isinstance(number, slice):
            return [Step(self._search, each) for each in range(len(self))[number]]
        if not -len(self) <= operator.index(number) < len(self):
            raise IndexError(f"there is no step {number}: they run from 0 to {len(self) - 1}")
        return Step(self._search, operator.index(number) % len(self))

    def __repr__(self) -> str:
        return f"<{len(self):,} steps of {self._search.title}>"
