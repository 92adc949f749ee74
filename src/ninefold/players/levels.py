"""How strong the computer is at each level."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    name: str
    depth: int | None
    """How many moves it looks ahead; None for as many as there is time for."""
    lapses: float = 0.0
    """How often it looks only at its own move and forgets the reply."""
    blur: float = 0.0
    """The error in its estimates, as a share of the gap between its best and worst move."""
    uses_engine: bool = False


LEVELS = (
    Level(1, "Beginner", depth=1, blur=0.8),
    Level(2, "Novice", depth=2, lapses=0.3, blur=0.35),
    Level(3, "Casual", depth=3, lapses=0.1, blur=0.15),
    Level(4, "Steady", depth=4),
    Level(5, "Strong", depth=5, blur=0.02, uses_engine=True),
    Level(6, "Expert", depth=7, blur=0.01, uses_engine=True),
    Level(7, "Master", depth=10, uses_engine=True),
    Level(8, "Full strength", depth=None, uses_engine=True),
)
