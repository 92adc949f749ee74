"""A player's move: the analysis that it acted on, and the search to show for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from ninefold.core.analysis import Analysis
from ninefold.core.arguments import require_position
from ninefold.core.evaluation import Evaluator
from ninefold.core.limits import Limits
from ninefold.core.position import Position, move_name
from ninefold.core.rulebook import rulebook
from ninefold.core.words import counted
from ninefold.explain.searches import alphabeta
from ninefold.runtime.jobs import Work, finish
from ninefold.search.deepening import at_depths, deepen, deepest
from ninefold.search.result import Search

_SHOWN_DEPTH = 4
_SHOWN_NODES = 60_000
_SHOWN_NODES_ON_WIDE_BOARDS = 6_000


@dataclass(frozen=True, repr=False)
class Decision(Analysis):
    """The analysis of the move played. An outside program's has None for its score and depth."""

    source: Literal["search", "engine", "program"] = "search"
    slip: str = ""
    """How a low level fell short of its own search, if it did."""
    evaluate: Evaluator | None = None

    def explain(self) -> tuple[Search, str]:
        """The recorded search behind the move, and a note on how the real one differed."""
        book = rulebook(self.position)
        root, narrowing = book.narrowed()
        wanted = self.depth
        if self.source != "search":
            wanted = None if book.is_tiny else min(wanted or _SHOWN_DEPTH, _SHOWN_DEPTH)
        depths = [*range(1, wanted or _SHOWN_DEPTH + 1), wanted]
        limit = _SHOWN_NODES_ON_WIDE_BOARDS if book.is_wide else _SHOWN_NODES
        search = finish(deepest(deepen(partial(self._record, root), at_depths(depths, limit))))
        return search, " ".join(filter(None, self._notes(search, narrowing)))

    def _record(self, root: Position, limits: Limits) -> Work[Search]:
        def played_move_first(position: Position) -> list[Any]:
            return sorted(position.moves, key=lambda move: position is root and move != self.move)

        record = partial(alphabeta, root, limits.depth, self.evaluate, max_nodes=limits.nodes)
        search = record()
        yield
        if search.move == self.move or self.slip:
            return search
        # The search keeps the first of equal moves, and the player may have drawn lots.
        again = record(order=played_move_first)
        return again if again.move == self.move else search

    def _notes(self, search: Search, narrowing: str) -> Iterator[str]:
        depth = search.settings.depth
        shown = "to the end of the game" if depth is None else _moves_ahead(depth)
        yield self.slip
        if self.source == "program":
            yield f"The program does not show its search; this is ours, {shown}."
        elif self.source == "engine":
            yield (
                f"The engine looked {_moves_ahead(self.depth or 1)}, with its own evaluation; "
                f"this is the taught search, {shown}."
            )
        elif depth != self.depth:
            yield f"The real search was too large to show; this one looks {shown}."
        yield narrowing
        if search.move != self.move and not self.slip:
            picked, played = (move_name(self.position, each.move) for each in (search, self))
            yield f"The search shown picks {picked}; the move played was {played}."

    def __repr__(self) -> str:
        names = ("move", "score", "depth", "source", "note", "slip")
        return f"Decision({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


def _moves_ahead(depth: int) -> str:
    return f"{counted(depth, 'move')} ahead"


def require_move_to_make(position: Position) -> None:
    require_position(position, "a player takes a position")
    if position.outcome is not None:
        raise ValueError("the game is over, so there is no move to make")
