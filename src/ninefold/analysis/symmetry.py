"""Positions turned or flipped."""

from ninefold.pictures.layout import Symmetry
from ninefold.rules import Classic, Ultimate

BoardGame = Classic | Ultimate


def image(position: BoardGame, symmetry: Symmetry) -> BoardGame:
    """The position turned or flipped."""
    cells = "".join(mark for _, mark in sorted(zip(symmetry, position.cells, strict=True)))
    if isinstance(position, Classic):
        return Classic._from_cells(cells, position.size, position.in_a_row)
    forced = None if position.forced is None else symmetry[9 * position.forced] // 9
    return Ultimate._from_cells(cells, forced, position.tiebreak, position.drawn_board)


def standard_form(position: BoardGame) -> tuple[BoardGame, list[Symmetry]]:
    """The one image that stands for all eight, and every symmetry that leads to it."""
    images = {symmetry: image(position, symmetry) for symmetry in position.layout.symmetries}
    standard = min(images.values(), key=lambda each: each.text)
    return standard, [symmetry for symmetry, each in images.items() if each == standard]
