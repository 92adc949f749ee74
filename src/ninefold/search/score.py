"""What a move or a position is worth."""

import math
from dataclasses import dataclass, field
from typing import Literal

from ninefold.rules import Classic, Position, Tree

Bound = Literal["exact", "lower", "upper"]
SIGNS: dict[Bound, str] = {"exact": "=", "lower": "≥", "upper": "≤"}


@dataclass(frozen=True, slots=True)
class Score:
    """A value for the side to move at the root, and whether it is proven or only an estimate."""

    value: float
    result: Literal["win", "draw", "loss"] | None = None
    """None for an estimate."""
    plies: int | None = None
    """For a win or a loss, the marks placed until the end with best play."""
    source: Literal["search", "engine"] = field(default="search", compare=False)
    """Which of the two searches gave the number."""

    def __str__(self) -> str:
        if self.result is None:
            return number_text(self.value)
        return self.result if self.plies is None else f"{self.result} in {self.plies}"


def win_value(position: Position) -> int:
    """What an immediate win would be worth: a win scores this less the plies that it takes.

    >>> win_value(Classic())
    10
    """
    if isinstance(position, Classic) and position.size != 4:
        return 10 if position.size <= 3 else 1_000_000
    return 1000


@dataclass(frozen=True, slots=True)
class Scale:
    """The number line of one search: losses, then every estimate, then wins."""

    win: float

    @classmethod
    def of(cls, position: Position) -> "Scale":
        # A tree's leaves are plain numbers, however large: none of them stands for a win.
        return cls(math.inf if isinstance(position, Tree) else win_value(position))

    @property
    def limit(self) -> float:
        """Every estimate is nearer to zero than this, and no win or loss is."""
        if self.win == math.inf:
            return math.inf
        return 1 if self.win == 10 else self.win // 2

    def is_decisive(self, value: float) -> bool:
        return self.limit <= abs(value) < math.inf

    def score(self, value: float, drawn: bool = False) -> Score:
        """What an exact value means. `drawn` says that a zero is proven, not estimated."""
        if self.is_decisive(value):
            return Score(value, "win" if value > 0 else "loss", int(self.win - abs(value)))
        return Score(value, "draw" if drawn else None)

    def label(self, value: float) -> str:
        """A few characters for a picture: "W3" is easier to read than 999,997."""
        if self.win == 10 or not self.is_decisive(value):
            return number_text(value)
        return f"{'W' if value > 0 else 'L'}{self.score(value).plies}"

    def phrase(self, value: float) -> str:
        """The same for a sentence."""
        if self.win == 10 or not self.is_decisive(value):
            return number_text(value)
        # Plies count from the root, so "a win in 3" would mislead at any other node.
        score = self.score(value)
        return f"a {score.result} at ply {score.plies}"


def number_text(value: float) -> str:
    """A number as it is printed in a book.

    >>> number_text(-math.inf), number_text(3.0), number_text(-0.1 - 0.2)
    ('−∞', '3', '−0.3')
    """
    size = abs(value)
    if size == math.inf:
        return "−∞" if value < 0 else "∞"
    is_whole = isinstance(size, int) or (size < 1e15 and size == int(size))
    digits = str(int(size)) if is_whole else f"{size:.6g}"
    return f"−{digits}" if value < 0 else digits
