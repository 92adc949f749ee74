"""Whether a move was a mistake, and why."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ninefold.analysis.heatmap import Heatmap
from ninefold.analysis.scoring import outlook
from ninefold.core.position import Position, move_name, wins_at_once
from ninefold.core.rulebook import commentary
from ninefold.core.score import Score

Grade = Literal["inaccuracy", "mistake", "blunder"]
SIGNS: dict[Grade, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_FALLS: tuple[tuple[float, Grade], ...] = (
    (0.5, "blunder"),
    (0.25, "mistake"),
    (0.15, "inaccuracy"),
)
"""How far a move must lower the outlook, which runs from -1 to 1, to earn each grade."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """One move of a game beside the best one, both scored by the same search for the mover."""

    number: int
    """Counting both sides' moves, from 1."""
    move: Any
    heatmap: Heatmap
    """Of the position before the move."""

    @property
    def position(self) -> Any:
        """The position before the move."""
        return self.heatmap.position

    @property
    def score(self) -> Score:
        return self.heatmap.scores[self.move]

    @property
    def best(self) -> Any:
        """The best move: the one played, if nothing was better."""
        return self.move if self.move in self.heatmap.best else self.heatmap.best[0]

    @property
    def best_score(self) -> Score:
        return self.heatmap.scores[self.best]

    @cached_property
    def grade(self) -> Grade | None:
        """None for a sound move."""
        played, best = self.score, self.best_score
        fall = outlook(self.position, best) - outlook(self.position, played)
        for least, grade in _FALLS:
            if fall >= least:
                return grade
        missed_a_win = best.result == "win" and played.result != "win"
        missed_the_last_move = best.result == "win" and best.plies == 1 and played != best
        lost_by_force = played.result == "loss" and best.result != "loss"
        return "inaccuracy" if missed_a_win or missed_the_last_move or lost_by_force else None

    @property
    def reason(self) -> str:
        """What the move does, and for a mistake what the better move would have done."""
        return self.reason_as_seen(0)

    def reason_as_seen(self, turns: int) -> str:
        position, lines = self.position, self.heatmap.lines
        name, best = (move_name(position, move) for move in (self.move, self.best))
        worth = f"{self.score.phrase} for {position.turn}"
        if self.best == self.move:
            choice = "only" if len(lines) == 1 else "best"
            does = merit(position, lines[self.move], (), turns)
            return f"{name} is the {choice} move{does}: {worth}."
        if self.grade is None:
            return f"{name} is {worth}; the best, {best}, is {self.best_score.phrase}."
        does = merit(position, lines[self.best], lines[self.move], turns)
        better = f"Better was {best}{does}: {self.best_score.phrase}."
        return f"{name} {fault(self.heatmap, self.move, turns)}: {worth}. {better}"

    def __repr__(self) -> str:
        sign = SIGNS[self.grade] if self.grade else ""
        return f"{self.number}. {move_name(self.position, self.move)}{sign}  {self.reason}"


def advice(heat: Heatmap, turns: int = 0) -> str:
    """The best move and what it does."""
    position, move = heat.position, heat.best[0]
    does = merit(position, heat.lines[move], (), turns)
    worth = f"{heat.scores[move].phrase} for {position.turn}"
    return f"Try {move_name(position, move)}{does}: {worth}."


def fault(heat: Heatmap, move: Any, turns: int = 0) -> str:
    """What is wrong with a move that is not the best."""
    if (outcome := heat.position.play(move).outcome) is not None:
        reason = getattr(outcome, "reason", "")
        return f"ends the game ({reason})" if reason else "ends the game"
    lines = heat.lines[move], heat.lines[heat.best[0]]
    return commentary(heat.position, turns).fault(*lines, heat.scores[move], heat.score)


def merit(position: Position, line: tuple[Any, ...], worse: tuple[Any, ...], turns: int) -> str:
    """A clause on what is right with the first move of a line, or nothing."""
    wins = wins_at_once(position, line[0])
    words = "wins the game" if wins else commentary(position, turns).merit(line, worse)
    return words and f", which {words}"
