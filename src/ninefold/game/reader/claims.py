"""Holding a text to what it says about the turn and the result."""

from ninefold.core.errors import ParseError
from ninefold.core.notation import Facts
from ninefold.core.position import Position
from ninefold.core.rulebook import commentary
from ninefold.core.sides import Sides


def check_claims(start: Position, end: Position, facts: Facts) -> None:
    if facts.get("turn") not in ("", start.turn, end.turn):
        cause = (
            f"this says {facts.get('turn')} is to move, but the marks make it {start.turn}'s turn"
        )
        raise ParseError(f"{cause}: X moves first", facts.line("turn"))
    said = facts.get("result", "unfinished")
    if said != "unfinished" and said != result_of(start, end):
        found = (
            commentary(end).caption() if end.outcome else "the game is not over; are moves missing?"
        )
        raise ParseError(f"the result is given as {said!r}, but {found}", facts.line("result"))


def result_of(start: Position, end: Position) -> str:
    """How a record states the result."""
    if end.outcome is None:
        return "unfinished"
    winner = Sides(start).winning_mark(end)
    return f"{winner} wins" if winner else "draw"
