"""How values are shown: all as MAX sees them, or, for negamax, each as its own mover does."""

from typing import TYPE_CHECKING, Any

from ninefold.rules import Position, Tree, move_name
from ninefold.search.node import Node
from ninefold.search.score import SIGNS, Bound

if TYPE_CHECKING:
    from ninefold.search.result import Search

_OPPOSITE: dict[Bound, Bound] = {"exact": "exact", "lower": "upper", "upper": "lower"}
_QUALIFIERS: dict[Bound, str] = {"exact": "", "lower": "at least ", "upper": "at most "}


class Lens:
    """Each method takes a value as MAX sees it, and the node `at` which it is to be shown."""

    def __init__(self, search: "Search", negamax: bool = False) -> None:
        self.search = search
        self.negamax = negamax
        self.scale = search._judge.scale
        self.max_name = search._side_name(search.position)
        first_min = search._record.is_max.find(0)
        self.min_name = self.mover(search._node(first_min)) if first_min > 0 else "MIN"

    def mover(self, node: Node) -> str:
        return self.search._side_name(node.position)

    def rival(self, node: Node) -> str:
        return self.min_name if node.is_max else self.max_name

    def is_flipped(self, at: Node) -> bool:
        return self.negamax and not at.is_max

    def viewer(self, at: Node) -> str:
        return self.min_name if self.is_flipped(at) else self.max_name

    def maximises(self, at: Node) -> bool:
        return self.negamax or at.is_max

    def seen(self, value: float, at: Node) -> float:
        return -value if self.is_flipped(at) else value

    def label(self, value: float, at: Node) -> str:
        return self.scale.label(self.seen(value, at))

    def marked(self, value: float, bound: Bound, at: Node) -> str:
        """Such as "≤ 2"."""
        return f"{SIGNS[self._bound(bound, at)]} {self.label(value, at)}"

    def words(self, value: float, at: Node, bound: Bound = "exact") -> str:
        """Such as "at most 2"."""
        return _QUALIFIERS[self._bound(bound, at)] + self.scale.phrase(self.seen(value, at))

    def window(self, alpha: float, beta: float, at: Node) -> tuple[str, str]:
        ends = self.label(alpha, at), self.label(beta, at)
        return (ends[1], ends[0]) if self.is_flipped(at) else ends

    def _bound(self, bound: Bound, at: Node) -> Bound:
        return _OPPOSITE[bound] if self.is_flipped(at) else bound

    def colour(self, is_max: bool) -> str:
        """X and O keep their colours. In other games MAX takes X's."""
        root = self.search.position
        return "x" if is_max == (isinstance(root, Tree) or root.turn != "O") else "o"


def written(position: Position, move: Any) -> str:
    """A move's name in a picture. A tree's branches are counted, since its leaves are numbers."""
    if not isinstance(position, Tree):
        return move_name(position, move)
    place = move + 1
    ending = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def spoken(parent: Node, move: Any) -> str:
    """A move's name within a sentence, where a bare number would pass for a value."""
    name = written(parent.position, move)
    if isinstance(parent.position, Tree):
        return f"the {name} branch"
    return f"move {name}" if name.lstrip("-").replace(".", "").isdecimal() else name
