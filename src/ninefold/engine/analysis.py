"""The engine's answer about one position."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ninefold.engine.finding import Finding
from ninefold.rules import Position, move_name
from ninefold.search import Score, win_value

SURE = 100
"""The estimate for a position that seems sure to be won."""


@dataclass(frozen=True, slots=True, repr=False)
class Analysis:
    """The best move and its score, seen by the side to move."""

    position: Position
    score: Score
    best_line: tuple[Any, ...]
    """The move and the replies expected to it."""
    depth: int
    nodes: int
    seconds: float = field(default=0.0, compare=False)
    note: str = ""
    """Anything unusual: that `solve` ran out of time, or that the plain search answered."""

    @property
    def move(self) -> Any:
        """The best move, or None if the game is over."""
        return self.best_line[0] if self.best_line else None

    @property
    def proven(self) -> bool:
        return self.score.result is not None

    def __repr__(self) -> str:
        move = "game over" if self.move is None else move_name(self.position, self.move)
        verdict = str(self.score) if self.proven else f"estimate {self.score}"
        facts = f"{move}, {verdict} for {self.position.turn}, depth {self.depth}"
        note = f". {self.note}" if self.note else ""
        return f"<Analysis by the {self.score.source}: {facts}, {self.nodes:,} nodes{note}>"


def from_finding(position: Position, finding: Finding) -> Analysis:
    if finding.result is not None:
        score = _proven(position, finding.result, finding.plies)
    else:
        # On the smallest boards every estimate must stay below the slowest win, which scores 1.
        sure = SURE if win_value(position) > SURE else 0.9
        score = Score(round(sure * finding.estimate, 1) + 0.0, source="engine")
    return Analysis(position, score, finding.line, finding.depth, finding.nodes)


def of_ending(position: Position) -> Analysis:
    """The analysis of a finished game."""
    assert position.outcome is not None
    winner = position.outcome.winner
    if winner is None:
        return Analysis(position, _proven(position, "draw", None), (), 0, 1)
    score = _proven(position, "win" if winner == position.turn else "loss", 0)
    return Analysis(position, score, (), 0, 1)


def one_move_earlier(position: Position, move: int, reply: Analysis) -> Analysis:
    """The analysis of a move, given that of the position which it leads to."""
    score = reply.score
    if score.plies is not None:
        score = _proven(position, "loss" if score.result == "win" else "win", score.plies + 1)
    elif score.value:
        score = replace(score, value=-score.value)
    line = (move, *reply.best_line)
    return replace(reply, position=position, score=score, best_line=line, depth=reply.depth + 1)


def _proven(position: Position, result: Literal["win", "draw", "loss"], plies: int | None) -> Score:
    if result == "draw" or plies is None:
        return Score(0, "draw", source="engine")
    value = win_value(position) - plies
    return Score(value if result == "win" else -value, result, plies, "engine")
