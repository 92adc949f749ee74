"""How far to look when nobody says.

The choice rests on counts alone, so it is the same on every machine and for mirror images.
"""

from ninefold.rules import Classic, Position, Ultimate, perft

SMALL_ULTIMATE, SMALL_CLASSIC = 14, 11
"""With no more open cells than this, a position is searched to the end."""


def open_cells(position: Position) -> int:
    """How many cells can still be played in: no game on a board lasts longer."""
    if not isinstance(position, Ultimate) or position.outcome is not None:
        return len(position.moves)
    cells, boards = position.cells, position.boards
    return sum(cells[9 * b : 9 * b + 9].count(".") for b in range(9) if boards[b] == ".")


def is_small(position: Position) -> bool:
    """Whether the taught search can reach the end of this board game in a moment."""
    if isinstance(position, Ultimate):
        return open_cells(position) <= SMALL_ULTIMATE
    return isinstance(position, Classic) and open_cells(position) <= SMALL_CLASSIC


def sensible_depth(position: Position) -> int | None:
    """None for the end of the game; otherwise even, so that both sides move as often."""
    if is_small(position):
        return None
    if isinstance(position, Ultimate):
        return 6 if perft(position, 3) <= 800 else 4
    if isinstance(position, Classic):
        return 4 if len(position.moves) <= 25 else 2
    return None


def deepest_offered(position: Position, engine: bool) -> int:
    """Where a depth slider ends: about as far as a search gets in a minute."""
    if is_small(position):
        return open_cells(position)
    if isinstance(position, Ultimate):
        return min(open_cells(position), 18 if engine else 8)
    narrow = len(position.moves) <= 25
    return min(open_cells(position), (16 if narrow else 6) if engine else (7 if narrow else 3))
