"""The taught evaluation: lines of cells within a board, and of boards within the game."""

from functools import cache

from ninefold.rules.lines import cells_of, line_masks
from ninefold.rules.ultimate.position import Ultimate

BOARD_WORTH = (30, 24, 30, 24, 40, 24, 30, 24, 30)
"""Centre over corner over edge, since they lie on four, three and two lines."""
LINE_OF_BOARDS_THREAT = 25
THREAT_INSIDE = 6
FREE_MOVE = 12
_LINES = line_masks(3, 3, 3)
_NINE = 0b111_111_111


def ultimate_terms(position: Ultimate) -> dict[str, float]:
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
