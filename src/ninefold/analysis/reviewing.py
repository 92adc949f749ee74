"""A game, gone through move by move."""

from collections.abc import Sequence
from threading import Event
from typing import Any

from ninefold import engine as engines
from ninefold._display import ShowsAsWidget
from ninefold._files import File, export
from ninefold._progress import progress_bar
from ninefold._words import counted
from ninefold.analysis.depths import is_small, sensible_depth
from ninefold.analysis.heat import Heatmap, check_options, heatmap
from ninefold.analysis.opinion import engine_opinions, outlook, source_text
from ninefold.analysis.symmetry import BoardGame
from ninefold.analysis.verdicts import SIGNS, Verdict
from ninefold.game import Game
from ninefold.pictures.heat_graph import Flag, graph_svg
from ninefold.rules import Position, move_name

_ENGINE_NODES = 600_000
_TAUGHT_DEPTH = 4
"""Both are less than a heatmap's, because a game has dozens of positions."""


def review(
    game: Game,
    depth: int | None = None,
    *,
    engine: bool | None = None,
    progress: bool = True,
    stop: Event | None = None,
) -> "Review":
    """Score every move of a game beside the best one.

    The engine judges if it is installed and the game is too large to search to the end;
    `engine=False` asks the taught search. A bar shows the progress.
    A kernel interrupt ends the review, and so does setting `stop`, which raises `Cancelled`.

    >>> from ninefold import Classic
    >>> game = Game(Classic())
    >>> game.play("a3", "b2", "b3", "a1", "c3")
    >>> review(game).mistakes  # doctest: +ELLIPSIS
    (4. a1??  a1 lets X win at once with c3: a loss in 2 for O. Better was c3, which blocks...
    """
    reviewed = Review(game)
    use_engine = suits_engine(game.start) if engine is None else engine
    check_options(game.start, depth, use_engine)
    with progress_bar(len(reviewed.positions), "positions", shown=progress) as advance:
        for position in reviewed.positions:
            reviewed._heatmaps.append(analysed(position, depth, use_engine, stop))
            advance()
    return reviewed


def suits_engine(start: Position) -> bool:
    return engines.supports(start) and engines.available() and not is_small(start)


class Review(ShowsAsWidget):
    """A verdict on each move of a game, as it stood when the review began."""

    _widget = "review.ReviewView"

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                f"a review takes a game, such as w.game or nf.load(path), not {game!r:.80}"
            )
        self.positions, self.moves, self.players = game.positions, game.moves, dict(game.players)
        self._heatmaps: list[Heatmap] = []
        """Of the positions analysed so far."""

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """One for each move, in order."""
        pairs = zip(self.moves, self._heatmaps, strict=False)
        return tuple(Verdict(n, move, heat) for n, (move, heat) in enumerate(pairs, start=1))

    @property
    def mistakes(self) -> Sequence[Verdict]:
        """The verdicts that have a grade."""
        return tuple(verdict for verdict in self.verdicts if verdict.grade)

    @property
    def outlook(self) -> tuple[float, ...]:
        """From 1 (won) to -1 (lost) for X, at the start and after each move."""
        first = "X" if isinstance(self.positions[0], BoardGame) else self.positions[0].turn
        return tuple(
            outlook(heat.position, heat.score) * (1 if heat.position.turn == first else -1) + 0.0
            for heat in self._heatmaps
        )

    @property
    def source(self) -> str:
        """Which search gave the numbers: "search", the taught one, or "engine"."""
        return self._heatmaps[0].source if self._heatmaps else "search"

    @property
    def caption(self) -> str:
        """Which search judged the moves, and how far it looked."""
        depths = [heat.depth for heat in self._heatmaps if heat.depth and not heat.exact]
        return source_text(self.source, depths)

    def to_svg(self, path: File | None = None) -> str:
        """The evaluation graph with its mistakes, also written to `path` if one is given."""
        flags = [
            Flag(v.number, v.position.turn, move_name(v.position, v.move), SIGNS[v.grade])
            for v in self.verdicts
            if v.grade
        ]
        return export(graph_svg(self.outlook, len(self.moves), flags, self.caption), path)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        drawable = isinstance(self.positions[0], BoardGame)
        return super()._repr_mimebundle_(**options) if drawable else ({}, {})

    def __repr__(self) -> str:
        mistakes = self.mistakes
        heading = (
            f"Review of {counted(len(self.moves), 'move')} ({self.caption.lower()}): "
            f"{counted(len(mistakes), 'mistake')}"
        )
        return "\n".join([heading, *map(repr, mistakes)])


def analysed(position: Position, depth: int | None, engine: bool, stop: Event | None) -> Heatmap:
    """A position's heatmap, at the effort that suits a review."""
    if not isinstance(position, BoardGame) or position.outcome is not None:
        return heatmap(position, depth, stop=stop)
    if engine:
        return Heatmap(position, engine_opinions(position, depth, stop, _ENGINE_NODES))
    if depth is None and (usual := sensible_depth(position)):
        depth = min(usual, _TAUGHT_DEPTH)
    return heatmap(position, depth, stop=stop)
