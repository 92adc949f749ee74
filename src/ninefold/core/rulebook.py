"""All that the package knows of a game beyond its moves. Ask this, never a position's type.

The defaults describe a game of a user's own. Each built-in game has a subclass beside its rules.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ninefold.core.commentary import Commentary
from ninefold.core.diagram import Diagram, Grid
from ninefold.core.layout import Symmetry, layout_of
from ninefold.core.notation import Notation
from ninefold.core.position import Position, positions_along
from ninefold.core.score import Scale


class Setting(NamedTuple):
    """A control in the menu: a slider over a range, or a choice among labelled values."""

    name: str
    label: str
    values: range | Mapping[str, str]


class MenuEntry(NamedTuple):
    label: str
    start: Callable[[Mapping[str, Any]], Position]
    """The first position, given the settings that have been chosen."""


@dataclass
class Rulebook:
    position: Any

    commentary: ClassVar = Commentary
    notation: ClassVar[Notation | None] = None
    menu: ClassVar[tuple[MenuEntry, ...]] = ()
    is_abstract: ClassVar = False
    """Whether the game is only a tree of numbers, with no sides, places or winners of its own."""
    alternates: ClassVar = False
    """Whether the sides are known to take turns strictly."""
    fills_cells: ClassVar = False
    """Whether each move is the number of a cell, on a square grid that may be turned."""
    has_forcing_rule: ClassVar = False
    level_depths: ClassVar[Mapping[int, int]] = {}
    """For the computer's levels, any depths that differ from the usual."""

    def __init_subclass__(cls, game: Any = None) -> None:
        if game is not None:
            game._rulebook = cls

    @property
    def is_standard(self) -> bool:
        """False for a game of one's own, and for a subclass that changes a built-in's rules."""
        return type(self) is not Rulebook and not self.position._changes_rules

    # Values.

    @property
    def scale(self) -> Scale:
        return Scale.up_to(1000)

    @property
    def clear_lead(self) -> float:
        """An estimate at which one side is plainly ahead."""
        return 10

    def terms(self) -> Mapping[str, float]:
        """The evaluation of an unfinished position, for the side to move."""
        return {}

    # How far to search. These rest on counts alone, so that every machine agrees.

    @property
    def plies_left(self) -> int | None:
        """The longest that the game can last, if that is known."""
        return None

    @property
    def is_tiny(self) -> bool:
        """Whether the taught search can reach the end from any position of this game."""
        return False

    @property
    def is_small(self) -> bool:
        """Whether it can reach the end from this position in a moment."""
        return False

    @property
    def is_wide(self) -> bool:
        """Whether there are too many moves for the computer to score each one."""
        return False

    @property
    def is_solvable(self) -> bool:
        """Whether the engine solves any position of this game in a moment."""
        return False

    @property
    def usual_depth(self) -> int | None:
        """A heatmap's depth where the end is out of reach; None if only trying can tell."""
        return None

    @property
    def review_depth(self) -> int | None:
        """Less than a heatmap's, because a game has dozens of positions."""
        return self.usual_depth and min(self.usual_depth, 4)

    def deepest(self, engine: bool) -> int:
        """About as far as a search gets in a minute."""
        return 12

    @property
    def recorded_nodes(self) -> int:
        """The most nodes that a recorded search keeps unless told otherwise."""
        return 600_000

    @property
    def nodes_per_move(self) -> int:
        """What the computer may spend on the taught search: about a second's work."""
        return 60_000

    def ends_within(self, plies: int) -> bool:
        """Whether a search this deep is sure to need no estimate."""
        return False

    def repays_table(self, depth: int | None) -> bool:
        """Whether enough lines meet for a transposition table to save time."""
        return False

    def narrowed(self) -> tuple[Any, str]:
        """The position as the computer's taught search sees it, and a sentence on the change."""
        return self.position, ""

    @property
    def engine(self) -> str | None:
        """The folder under `ninefold.engine` that holds this game's compiled search."""
        return None

    def images(self) -> Mapping[Symmetry, Any]:
        """The position under each symmetry of the game; empty if none is known."""
        return {}

    # Showing it.

    def grid(self) -> Grid | None:
        draw = getattr(self.position, "diagram", None)
        grid = draw() if callable(draw) else None
        return grid if isinstance(grid, Grid) else None

    def diagram(self) -> Diagram | None:
        if (grid := self.grid()) is None:
            return None
        width = len(grid.rows[0])
        line = [grid.number(place) for place in getattr(self.position.outcome, "line", None) or ()]
        return Diagram(
            layout_of(len(grid.rows), width),
            "".join(grid.rows),
            self.commentary(self.position).caption(),
            {move: int(row * width + column) for move, (row, column) in grid.cells.items()},
            line=tuple(cell for cell in line if cell is not None) or None,
        )

    def cells_played(self, moves: Sequence[Any], start: Position | None) -> list[int | None]:
        """Where the latest moves were made. `start` is the position before them, if known."""
        before = [self.position] * len(moves) if start is None else positions_along(start, moves)
        diagrams = (rulebook(position).diagram() for position in before)
        return [
            each.places.get(move) if each else None
            for move, each in zip(moves, diagrams, strict=False)
        ]

    @property
    def mark(self) -> str | None:
        """The side to move as "X" or "O": by its name, or else by the mark that a move leaves."""
        position = self.position
        if position.turn in ("X", "O"):
            return str(position.turn)
        if position.outcome is None and (grid := self.grid()):
            for move in filter(grid.cells.__contains__, position.moves):
                (row, column), after = grid.cells[move], rulebook(position.play(move)).grid()
                is_there = after and after.number((row, column)) is not None
                if (
                    after
                    and is_there
                    and after.rows[row][column] not in (".", grid.rows[row][column])
                ):
                    return after.rows[row][column]
        return None

    def tally(self, mark: str) -> int | None:
        """How many small boards a side has won, in a game that has them."""
        return None

    # The menu.

    @property
    def title(self) -> str:
        """The label of its entry."""
        return type(self.position).__name__

    @property
    def how_to_play(self) -> str:
        return ""

    @property
    def settings(self) -> Sequence[Setting]:
        """Each is an attribute of the position, and a key for its entry's `start`."""
        return ()


def rulebook(position: object) -> Rulebook:
    kind: type[Rulebook] = getattr(position, "_rulebook", Rulebook)
    return kind(position)


def commentary(position: object, turns: int = 0) -> Commentary:
    words: Commentary = getattr(position, "_rulebook", Rulebook).commentary(position, turns)
    return words
