"""The compact log of one search, as plain data. `recorder` writes it and `replay` reads it."""

import math
import struct
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

BUDGET = 4000
"""The most visits that one analysis keeps."""
RANKED = 12
"""How many of a position's moves are kept in the order suggested."""
PLY = 16
"""Depth is counted in sixteenths of a ply, so that a reduction can be a fraction."""

ENDINGS = "searched", "over", "wins", "estimate", "good", "distance", "blocked", "table", "halted"
SEARCHED, OVER, WINS_NOW, ESTIMATE, TOO_GOOD, TOO_FAR, BLOCKED, TABLE_HIT, HALTED = range(9)
FIRST_TRY, AT_FULL_DEPTH, WITH_FULL_WINDOW = range(3)


class Visit(NamedTuple):
    """One call of a search, logged when it returned. Scores are for the side to move there."""

    nodes: int
    alpha: int
    beta: int
    value: int
    depth: int
    """How far it was to look. At the root of a proof: how far down the main line that lies."""
    reduction: int
    first: int
    """The move that the table put first, or -1."""
    ply: int
    move: int
    ending: int
    again: int
    detail: int
    """The higher this is, the sooner the visit is dropped. No child's is below its parent's."""
    listed: int
    """How many moves were candidates; 0 if the search did not log them."""
    tried: int
    order: bytes


LAYOUT = struct.Struct(f"<q3i3h7B{RANKED}s3x")


class Pass(NamedTuple):
    """An iteration, a question to the prover, or the questions that find a proven main line."""

    kind: Literal["iteration", "proof", "line"]
    visits: bytes
    """Each comes after the visits below it."""
    nodes: int
    """The search's count when the pass ended."""
    depth: int = 0
    best: tuple[int, int] | None = None
    """The move and score that the search held after an iteration; None if it was thrown away."""
    finished: bool = True


@dataclass(frozen=True, slots=True)
class Units:
    """What one engine's integers mean."""

    win: int
    """A win `n` plies from the root scores `win - n`."""
    decisive: int
    spread: float
    ceiling: float = 1.0
    fading: float = math.inf
    """The plies over which a win that is only expected would fade to nothing."""

    def expectation(self, score: int) -> float:
        """A score on the scale from -1 to 1."""
        if abs(score) < self.decisive:
            return self.ceiling * math.tanh(score / self.spread)
        return math.copysign(1 - (self.win - abs(score)) / self.fading, score)


@dataclass(frozen=True, slots=True)
class Log:
    units: Units
    has_network: bool
    passes: tuple[Pass, ...] = field(repr=False)
