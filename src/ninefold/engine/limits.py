"""How long a search may go on."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Self

from ninefold.rules.position import whole_number

USUAL_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Limits:
    """A search ends at whichever limit it meets first, or when its score is proven."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    solving: bool = False
    """Whether a proof matters more than a good estimate."""

    @classmethod
    def checked(cls, seconds: float | None, depth: int | None, nodes: int | None) -> Self:
        if seconds is None and depth is None and nodes is None:
            seconds = USUAL_SECONDS
        return cls(positive("seconds", seconds), count("depth", depth), count("nodes", nodes))


def positive(name: str, value: float | None) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")
    return float(value)


def count(name: str, value: int | None) -> int | None:
    if value is None:
        return None
    number = whole_number(value)
    if number is None or number < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}")
    return number
