"""Whether a move was a mistake, and why."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ninefold.analysis import wording
from ninefold.analysis.heat import Heatmap
from ninefold.analysis.opinion import outlook
from ninefold.analysis.supposing import takes_board
from ninefold.rules import Classic, Position, Ultimate, move_name
from ninefold.search import Score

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
    """Counting every mark, from 1."""
    move: Any
    heatmap: Heatmap
    """Of the position before the move."""

    @property
    def position(self) -> Position:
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
        position, lines = self.position, self.heatmap.lines
        name, best = (move_name(position, move) for move in (self.move, self.best))
        worth = f"{wording.phrase(self.score)} for {position.turn}"
        if self.best == self.move:
            choice = "only" if len(lines) == 1 else "best"
            merit = _which(_merit(position, lines[self.move], ()))
            return f"{name} is the {choice} move{merit}: {worth}."
        if self.grade is None:
            return f"{name} is {worth}; the best, {best}, is {wording.phrase(self.best_score)}."
        merit = _which(_merit(position, lines[self.best], lines[self.move]))
        better = f"Better was {best}{merit}: {wording.phrase(self.best_score)}."
        return f"{name} {fault(self.heatmap, self.move)}: {worth}. {better}"

    def __repr__(self) -> str:
        sign = SIGNS[self.grade] if self.grade else ""
        return f"{self.number}. {move_name(self.position, self.move)}{sign}  {self.reason}"


def _which(merit: str) -> str:
    return f", which {merit}" if merit else ""


def advice(heat: Heatmap) -> str:
    """The best move and what it does."""
    position, move = heat.position, heat.best[0]
    merit = _which(_merit(position, heat.lines[move], ()))
    worth = f"{wording.phrase(heat.scores[move])} for {position.turn}"
    return f"Try {move_name(position, move)}{merit}: {worth}."


def fault(heat: Heatmap, move: Any) -> str:
    """What is wrong with a move that is not the best."""
    position, score = heat.position, heat.scores[move]
    line, better = heat.lines[move], heat.lines[heat.best[0]]
    after = position.play(line[0])
    if after.outcome is not None:
        return (
            f"ends the game ({after.outcome.reason})" if after.outcome.reason else "ends the game"
        )
    if isinstance(position, Ultimate):
        return _ultimate_fault(position, line, better)
    if _wins_at_once(position, better[0]):
        return "passes up an immediate win"
    if len(line) == 1:
        return "scores less"
    reply = move_name(after, line[1])
    if _wins_at_once(after, line[1]):
        return f"lets {after.turn} win at once with {reply}"
    if score.result == "loss" and _threats(after.play(line[1])) > 1:
        return f"lets {after.turn} make two threats at once with {reply}"
    if score.result == "loss" and isinstance(position, Classic):
        for length in range(4, len(line), 2):
            if _threats(position.play(*line[:length])) > 1:
                forced = wording.line_text(after, line[1:length])
                return f"lets {after.turn} force two threats at once by {forced}"
    if heat.score.result == "win" and score.result != "win":
        return f"lets the win slip, because of the reply {reply}"
    return f"is answered by {reply}"


def _ultimate_fault(position: Ultimate, line: tuple[int, ...], better: tuple[int, ...]) -> str:
    after = position.play(line[0])
    words = wording.sending(after)
    if takes_board(position, line[0]):
        words = f"wins {wording.place(line[0] // 9)} but {words}"
    if len(line) == 1:
        return words
    reply, joint = after.name(line[1]), "and" if after.forced is None else "where"
    if _wins_at_once(after, line[1]):
        return f"{words}, {joint} {reply} wins the game"
    if takes_board(after, line[1]):
        taken = wording.place(line[1] // 9) if after.forced is None else "that board"
        return f"{words}, {joint} {reply} wins {taken}"
    ends = position.play(*line).boards, position.play(*better).boards
    for board, (here, otherwise) in enumerate(zip(*ends, strict=True)):
        if here == after.turn != otherwise:
            return f"{words}, {joint} {reply} leads to {here} winning {wording.place(board)}"
    return f"{words}, {joint} {reply} {wording.sending(after.play(line[1]))}"


def _merit(position: Position, line: tuple[Any, ...], worse: tuple[Any, ...]) -> str:
    """What is right with the first move of a line, if anything plain can be said."""
    move, after = line[0], position.play(line[0])
    if _wins_at_once(position, move):
        return "wins the game"
    if isinstance(position, Ultimate):
        won = f"wins {wording.place(move // 9)} and " if takes_board(position, move) else ""
        return won + wording.sending(position.play(move))
    if isinstance(position, Classic) and after.outcome is None:
        if worse[1:2] == (move,) and _wins_at_once(position.play(worse[0]), move):
            return "blocks that line"
        if _threats(after) > 1:
            return "makes two threats at once"
    return ""


def _wins_at_once(position: Position, move: Any) -> bool:
    outcome = position.play(move).outcome
    return outcome is not None and outcome.winner == position.turn


def _threats(position: Position) -> int:
    """On a Classic board, in how many cells the side that has just moved could win next."""
    if not isinstance(position, Classic) or len(position.moves) < 2:
        return 0
    first, second = position.moves[:2]
    # Any other move by the side to move stands in for a pass.
    waits = ((position.play(second if move == first else first), move) for move in position.moves)
    return sum(waited.outcome is None and _wins_at_once(waited, move) for waited, move in waits)
