"""What is drawn on a board, as plain data that the static, flat and 3D views all take."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ninefold.pictures.layout import Layout, Point


@dataclass(frozen=True)
class Diagram:
    """A position."""

    layout: Layout
    cells: str
    """"X", "O" or "." for each move number."""
    turn: str | None
    """Who moves next, or None once the game is over."""
    caption: str
    last: int | None = None
    line: tuple[int, ...] | None = None
    """The winning cells, or on Ultimate the winning boards."""
    winner: str | None = None
    boards: str = ""
    """On Ultimate, "X", "O", "D" (drawn) or "." (open) for each small board."""
    playable: tuple[int, ...] = ()
    """On Ultimate, the boards in which the next move may be."""
    imagined: tuple[int, ...] = ()
    """The marks that are only being thought about, in the order played."""

    @property
    def line_ends(self) -> tuple[Point, Point] | None:
        if not self.line:
            return None
        centres = self.layout.board_centres or self.layout.centres
        return centres[self.line[0]], centres[self.line[-1]]

    def is_closed(self, move: int) -> bool:
        """Whether a cell lies in a small board that is won or drawn."""
        return bool(self.boards) and self.boards[move // 9] != "."

    def __str__(self) -> str:
        size, nested = self.layout.size, self.layout.nested
        margin = len(str(size))

        def spaced(marks: str, divider: str) -> str:
            groups = [marks[:3], marks[3:6], marks[6:]] if nested else [marks]
            return divider.join(" ".join(group) for group in groups)

        lines = []
        for index, row in enumerate(self.layout.rows):
            if nested and index in (3, 6):
                lines.append("   ------+-------+------")
            marks = "".join(self.cells[move] for move in row)
            lines.append(f"{size - index:>{margin}}  {spaced(marks, ' | ')}")
        lines.append(f"{'':{margin}}  {spaced(self.layout.columns, '   ')}")
        return "\n".join([*lines, self.caption])


@dataclass(frozen=True)
class Arrow:
    """An arrow between two of the layout's points, such as a cell's centre and a board's."""

    start: Point
    end: Point
    side: str | None = None
    """"X" or "O" to take that player's colour."""
    label: str = ""


@dataclass(frozen=True)
class Paint:
    """How one cell, or one small board, is coloured."""

    colour: str | None = None
    """"#rrggbb", or None to keep the board's own colour."""
    height: float = 0.0
    """From 0 to 1: how far a cell rises in 3D."""
    label: str = ""
    """A few characters, written on the cell."""
    proven: bool = False
    """A certain value gets its label on a solid badge, to tell it from an estimate."""
    best: bool = False
    """Marked with a ring and a star."""
    note: str = ""
    """Lines of text shown on hover or keyboard focus; the first is a heading."""
    arrows: tuple[Arrow, ...] = ()
    """Shown together with the note."""


@dataclass(frozen=True)
class Overlay:
    """Colours, numbers and arrows laid over a position."""

    cells: Mapping[int, Paint] = field(default_factory=dict)
    boards: Mapping[int, Paint] = field(default_factory=dict)
    arrows: tuple[Arrow, ...] = ()
