"""What a move or a position is worth."""

from dataclasses import dataclass, field
from typing import Literal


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
