"""The words for what a move does. A game overrides those that it can say better."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from ninefold.core.diagram import Arrow
from ninefold.core.position import Position, line_text, move_name, positions_along, wins_at_once
from ninefold.core.score import Score

Line = tuple[Any, ...]
"""A move, then the expected replies."""


@dataclass
class Commentary:
    position: Any
    turns: int = 0
    """The quarter turns, clockwise, at which the board is seen. Names of places follow them."""

    route_columns: ClassVar[tuple[str, ...]] = ("expected",)
    move_noun: ClassVar = "move"
    """What the distance to a win is counted in."""

    def caption(self) -> str:
        """Whose turn it is, or how the game ended."""
        if (outcome := self.position.outcome) is None:
            return f"{self.position.turn} to move"
        reason: str = getattr(outcome, "reason", "")
        return reason or ("a draw" if outcome.winner is None else f"{outcome.winner} wins")

    def side(self, root: Position) -> str:
        """What a search from `root` calls the side to move here."""
        return str(self.position.turn)

    def written(self, move: Any) -> str:
        """A move on a branch of a search tree."""
        return move_name(self.position, move)

    def spoken(self, move: Any) -> str:
        """A move within a sentence, where a bare number would pass for a value."""
        name = self.written(move)
        return f"move {name}" if name.lstrip("-").replace(".", "").isdecimal() else name

    def lettering(self) -> Callable[[Any], str] | None:
        """What labels each position, in a game whose nodes keep their names in every search."""
        return None

    def effect(self, move: Any, after: Position) -> str:
        """What follows "X tries e5", for a move that does not end the game."""
        return " and moves again" if after.turn == self.position.turn else ""

    def consequence(self) -> str:
        """What the move that led here does to the reply, if a rule of the game says."""
        return ""

    def capture(self) -> str:
        """What the move that led here won, to follow "X played e5"."""
        return ""

    def refusal(self, cell: int) -> str:
        """Why no move can be made by clicking this cell."""
        return "no move can be made there"

    def threats(self) -> int:
        """In how many ways the side that has just moved could win next, if that is known."""
        return 0

    def journey(self, line: Line) -> list[str]:
        """Sentences on how a line begins."""
        return []

    def arrows(self, line: Line) -> tuple[Arrow, ...]:
        """The same, drawn."""
        return ()

    def route(self, line: Line) -> tuple[str, ...]:
        """The same in a table, under `route_columns`."""
        return (line_text(self.position, line),)

    def merit(self, line: Line, worse: Line) -> str:
        """What is right with a move that does not win at once, if anything plain can be said."""
        return ""

    def fault(self, line: Line, better: Line, score: Score, best: Score) -> str:
        """What is wrong with a move that is not the best, and does not end the game."""
        along = positions_along(self.position, line)
        after = along[1]
        if wins_at_once(self.position, better[0]):
            return "passes up an immediate win"
        if len(line) == 1:
            return "scores less"
        reply = move_name(after, line[1])
        if after.turn == self.position.turn:
            return f"is followed at best by {reply}"
        if wins_at_once(after, line[1]):
            return f"lets {after.turn} win at once with {reply}"
        for length in range(2, len(line), 2) if score.result == "loss" else ():
            if type(self)(along[length]).threats() > 1:
                if length == 2:
                    return f"lets {after.turn} make two threats at once with {reply}"
                forced = line_text(after, line[1:length])
                return f"lets {after.turn} force two threats at once by {forced}"
        if best.result == "win" and score.result is None:
            return f"shows no win as far as the search looked, after the reply {reply}"
        if best.result == "win" and score.result != "win":
            return f"lets the win slip, because of the reply {reply}"
        return f"is answered by {reply}"
