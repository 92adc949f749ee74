"""A game's two sides, whatever they are called."""

from functools import cached_property
from typing import Any

from ninefold.core.position import Position, opponent
from ninefold.core.rulebook import rulebook

_DRAW_WORDS = ("draw", "tie", "")


class Sides:
    """Learns the sides' names as play goes on, and refuses a third or an unknown winner."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.names: list[Any] = [] if start.turn is None else [start.turn]

    def meet(self, side: Any) -> None:
        """Note whose turn it is in an unfinished position."""
        if side not in self.names:
            if len(self.names) == 2:
                first, second = self.names
                raise ValueError(
                    f"a game must have two sides, but {type(self.start).__name__} has a third: "
                    f"{side!r}, beside {first!r} and {second!r}"
                )
            self.names.append(side)

    def winner(self, position: Any) -> Any:
        """Who won a finished game: one of the two sides, or None."""
        outcome = position.outcome
        if not hasattr(outcome, "winner"):
            raise TypeError(f"{position!r} has the outcome {outcome!r}: use None or an nf.Outcome")
        winner = outcome.winner
        if winner is None or winner in self.names:
            return winner
        if str(winner).lower() in _DRAW_WORDS:
            raise ValueError(f"a draw is nf.Outcome(None), not a win for {winner!r}")
        if len(self.names) == 2 or not self._may_be_second(winner, position.turn):
            sides = " or ".join(map(repr, dict.fromkeys([*self.names, position.turn])))
            raise ValueError(
                f"the winner in an Outcome must be a side as `turn` spells it ({sides}), or None "
                f"for a draw, not {winner!r}. For a game that ends in a number, give payoff="
            )
        self.names.append(winner)
        return winner

    def _may_be_second(self, winner: Any, last_turn: Any) -> bool:
        """A game can end before its second side has had a turn."""
        if not self.names or winner == last_turn or {winner, *self.names} == {"X", "O"}:
            return True
        (first,) = self.names
        is_misspelt = first in ("X", "O") or str(winner).lower() == str(first).lower()
        return last_turn in (first, None) and type(winner) is type(first) and not is_misspelt

    def mark(self, side: Any) -> str:
        """A side as "X" or "O". Unless its name or its diagram says, the first to move is X."""
        self.meet(side)
        return self._first_mark if side == self.names[0] else opponent(self._first_mark)

    def winning_mark(self, position: Position) -> str | None:
        winner = self.winner(position)
        return None if winner is None else self.mark(winner)

    @cached_property
    def _first_mark(self) -> str:
        return rulebook(self.start).mark or "X"
