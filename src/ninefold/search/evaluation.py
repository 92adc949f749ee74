"""How good a position looks without searching, as named terms that a person can check."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from ninefold.rules import Classic, Outcome, Position, Ultimate
from ninefold.rules.lines import cells_of, mask_of, winning_lines
from ninefold.rules.position import require_position
from ninefold.search.score import number_text, win_value


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Named terms, each seen by `side`: above zero is good for that player."""

    terms: Mapping[str, float]
    side: str

    @property
    def total(self) -> float:
        total = sum(self.terms.values())
        # Rounded so that 0.1 + 0.2 ties with 0.3, as it does on paper.
        return total if isinstance(total, int) else float(f"{total:.12g}")

    def __float__(self) -> float:
        return float(self.total)

    def __repr__(self) -> str:
        rows = [*self.terms.items(), (f"total for {self.side}", self.total)]
        width = max(len(name) for name, _ in rows)
        return "\n".join(f"{name:<{width}}  {number_text(value):>5}" for name, value in rows)


def evaluate(position: Position) -> Evaluation:
    """Estimate a position for the side to move. A game we know nothing about has no terms.

    >>> evaluate(Classic().play("b2", "a1"))
    two in a line      0
    one in a line    0.1
    total for X      0.1
    """
    # Every leaf of a search comes this way, so only what looks wrong gets the full check.
    if isinstance(position, type) or not hasattr(position, "turn"):
        require_position(position)
    terms: Mapping[str, float] = {}
    if (outcome := position.outcome) is not None:
        terms = {"result": final_value(outcome, position.turn, win_value(position))}
    elif isinstance(position, Ultimate):
        terms = _ultimate_terms(position)
    elif isinstance(position, Classic):
        terms = _classic_terms(position)
    return Evaluation(terms, position.turn)


def final_value(outcome: Outcome, side: str, win: float) -> float:
    """What a finished game is worth to `side`, when a win is worth `win`."""
    payoff: float | None = getattr(outcome, "payoff", None)
    if payoff is None:
        if outcome.winner in ("draw", "Draw", "tie", "Tie", ""):
            raise ValueError(f"a draw is nf.Outcome(None), not a win for {outcome.winner!r}")
        return 0 if outcome.winner is None else win if outcome.winner == side else -win
    if side in ("X", "O") or payoff == 0:
        return payoff if side == "X" else 0 - payoff
    if outcome.winner is None:
        raise ValueError(
            f"a payoff is what X gains, and this game has a side called {side!r}: "
            "name the winner in its Outcome, so that the payoff has an owner"
        )
    return abs(payoff) if outcome.winner == side else -abs(payoff)


# Classic: count the lines that only one side can still complete.

_COUNTS = ("one", "two", "three", "four")


@cache
def _line_masks(size: int, in_a_row: int) -> tuple[int, ...]:
    return tuple(map(mask_of, winning_lines(size, in_a_row)))


def _classic_terms(position: Classic) -> dict[str, float]:
    mine, theirs = position.bitboards if position.turn == "X" else position.bitboards[::-1]
    size, in_a_row, taken = position.size, position.in_a_row, mine | theirs
    lead: Counter[int] = Counter()
    for line in _line_masks(size, in_a_row):
        if line & taken:
            if not line & theirs:
                lead[(line & mine).bit_count()] += 1
            elif not line & mine:
                lead[(line & theirs).bit_count()] -= 1
    if size <= 3:
        # In tenths, because the slowest win on 3×3 is worth only 1.
        return {"two in a line": 2 * lead[2] / 10, "one in a line": lead[1] / 10}
    growth = 3 if size == 4 else 8
    unnamed = max(0, in_a_row - 5)
    return {
        f"{_COUNTS[marks - 1] if marks <= 4 else marks} in a line": (
            lead[marks] * growth ** max(0, marks - 1 - unnamed)
        )
        for marks in range(in_a_row - 1, 0, -1)
    }


# Ultimate: the same idea twice over, for cells within a board and for boards within the game.

BOARD_WORTH = (30, 24, 30, 24, 40, 24, 30, 24, 30)
"""Centre over corner over edge, since they lie on four, three and two lines."""
LINE_OF_BOARDS_THREAT = 25
THREAT_INSIDE = 6
FREE_MOVE = 12

_LINES = _line_masks(3, 3)
_NINE = 0b111_111_111


def _ultimate_terms(position: Ultimate) -> dict[str, float]:
    mine, theirs = position.bitboards if position.turn == "X" else position.bitboards[::-1]
    held, lines, open_boards = _big_board(position.boards, position.turn, position.drawn_board)
    forced = position.forced
    threats = room = sent_to = 0
    for board in open_boards:
        my_threats, their_threats, lead = _small_board(
            mine >> 9 * board & _NINE, theirs >> 9 * board & _NINE
        )
        threats += THREAT_INSIDE * (my_threats - their_threats)
        room += lead
        if forced in (board, None):
            # A board that can be won at once is half held; one under threat can be defended.
            chance = BOARD_WORTH[board] // 2 if my_threats else THREAT_INSIDE // 2 * their_threats
            sent_to = max(sent_to, chance)
    is_free = forced is None and mine | theirs != 0
    return {
        "boards held": held,
        "threats of lines of boards": lines,
        "threats inside boards": threats,
        "open lines inside boards": room,
        "board sent to": 0 if is_free else sent_to,
        "free move": FREE_MOVE + sent_to if is_free else 0,
    }


@cache
def _big_board(boards: str, side: str, drawn_board: str) -> tuple[int, int, tuple[int, ...]]:
    """The lead in boards held and in threats of lines of boards, and the boards still open."""

    def where(marks: str) -> int:
        return sum(1 << board for board, mark in enumerate(boards) if mark in marks)

    mine, theirs, free = where(side), where("XO".replace(side, "")), where(".")
    shared = where("D") if drawn_board == "both" else 0
    held = sum(BOARD_WORTH[board] for board in cells_of(mine))
    held -= sum(BOARD_WORTH[board] for board in cells_of(theirs))
    threats = _threats(mine | shared, free) - _threats(theirs | shared, free)
    return held, LINE_OF_BOARDS_THREAT * threats, cells_of(free)


@cache
def _small_board(mine: int, theirs: int) -> tuple[int, int, int]:
    """Each side's threats (a third adds nothing), and the lead in lines begun and unblocked."""
    free = _NINE & ~(mine | theirs)
    lead = sum(bool(line & mine) - bool(line & theirs) for line in _LINES)
    return min(2, _threats(mine, free)), min(2, _threats(theirs, free)), lead


def _threats(held: int, free: int) -> int:
    """How many free places would complete a line."""
    gaps = {line & ~held for line in _LINES}
    return sum(1 for gap in gaps if gap.bit_count() == 1 and gap & free)
