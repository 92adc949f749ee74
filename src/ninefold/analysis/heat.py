"""A score for every legal move."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any

from ninefold._display import ShowsAsWidget
from ninefold._files import File
from ninefold.analysis import layers, wording
from ninefold.analysis.layers import Layer
from ninefold.analysis.opinion import Opinion, engine_opinions, source_text, taught_opinions
from ninefold.analysis.sending import Forcing
from ninefold.analysis.symmetry import BoardGame
from ninefold.rules import Position, Ultimate, move_name
from ninefold.rules.position import as_move, optional_whole, whole_number
from ninefold.search import Score, Search, alphabeta
from ninefold.search.judge import Evaluator, Judge
from ninefold.search.scoring import repays_table

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def heatmap(
    position: Position,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    engine: bool = False,
    stop: Event | None = None,
) -> "Heatmap":
    """Score each legal move with a search of its own, so that no number is a mere bound.

    With no `depth`, 3×3 and small endgames are searched to the end, and anything else to a depth
    that the result states. `evaluate` replaces `nf.evaluate`. `engine=True` asks the engine in
    place of the taught search. Setting `stop` from another thread raises `Cancelled`.

    >>> from ninefold import Classic
    >>> heatmap(Classic().play("a3"))
    Move values for O (taught search, exact); best: b2
    3   X  L6  L6
    2  L6   D  L6
    1  L6  L6  L6
        a   b   c
    """
    check_options(position, depth, engine)
    depth = whole_number(depth)
    if engine and evaluate is not None:
        raise ValueError("the engine has its own evaluation: leave out evaluate or engine=True")
    if engine and isinstance(position, BoardGame) and position.outcome is None:
        return Heatmap(position, engine_opinions(position, depth, stop), None, depth)
    return Heatmap(position, taught_opinions(position, depth, evaluate, stop), evaluate, depth)


def check_options(position: Position, depth: int | None, engine: bool) -> None:
    optional_whole("depth", depth, least=1)
    if engine not in (True, False):
        raise TypeError(f"engine must be True or False, not {engine!r}")
    if engine and not isinstance(position, BoardGame):
        raise TypeError(f"the engine plays Ultimate and Classic, not {position!r:.80}")


def forcing(
    position: Ultimate, depth: int | None = None, evaluate: Evaluator | None = None
) -> Forcing:
    """Split each move's value into what its mark gains and what sending the reply costs.

    >>> e5 = forcing(Ultimate().play("d4", "b2"), depth=2)["e5"]
    >>> e5.score.value == e5.standing.value + e5.gain - e5.cost
    True
    """
    _check_forcing(position)
    return heatmap(position, depth, evaluate).forcing()


class Heatmap(ShowsAsWidget):
    """Each legal move's score, seen by the side to move."""

    _widget = "heatmap.HeatmapView"

    def __init__(
        self,
        position: Position,
        opinions: Mapping[Any, Opinion],
        evaluate: Evaluator | None = None,
        asked_depth: int | None = None,
    ) -> None:
        self.position, self.evaluate, self._asked_depth = position, evaluate, asked_depth
        self.scores = {move: each.score for move, each in opinions.items()}
        self.lines = {move: each.line for move, each in opinions.items()}
        """The play expected after each move, starting with the move."""
        self.nodes = {move: each.nodes for move, each in opinions.items()}
        """How many positions each move's search visited."""
        reached = [(each.depth, each.score.result) for each in opinions.values() if each.depth]
        furthest = max((depth for depth, _ in reached), default=None)
        unproven = [depth for depth, result in reached if not result]
        self.depth = min(unproven, default=furthest)
        """How far every unproven move was searched; None for the end of the game."""
        self.source = next((score.source for score in self.scores.values()), "search")
        """Which search gave the numbers: "search", the taught one, or "engine"."""
        self.caption = source_text(self.source, unproven) if opinions else "The game is over"
        self._forcing: Forcing | None = None
        self._terms: dict[Any, Mapping[str, float]] = {}

    @property
    def exact(self) -> bool:
        """Whether every move's result is proven."""
        return self.depth is None or all(score.result for score in self.scores.values())

    @cached_property
    def best(self) -> tuple[Any, ...]:
        """The moves that share the highest score."""
        top = max((score.value for score in self.scores.values()), default=0)
        return tuple(move for move, score in self.scores.items() if score.value == top)

    @property
    def score(self) -> Score:
        """What the position is worth: the best move's score."""
        if not self.best:
            return alphabeta(self.position).score
        score = self.scores[self.best[0]]
        if score.result == "draw" and not self.exact:
            # One move draws, but another, only estimated, might yet win.
            return replace(score, result=None)
        return score

    @property
    def array(self) -> "NDArray[np.float64]":
        """The values as they lie on the board, top row first, with NaN where there is no move."""
        return self.layer("value").array

    def __getitem__(self, move: Any) -> Score:
        """A move's score, by its number or its name."""
        return self.scores[self._legal(move)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.scores)

    def __contains__(self, move: Any) -> bool:
        try:
            self._legal(move)
        except KeyError:
            return False
        return True

    def terms(self, move: Any) -> Mapping[str, float]:
        """The evaluation at the end of a move's expected line. It adds up to the move's value."""
        move = self._legal(move)
        if move not in self._terms:
            # Kept, since a user's function may be slow and a widget redraws often.
            self._terms[move] = self._final_terms(move)
        return dict(self._terms[move])

    def _final_terms(self, move: Any) -> Mapping[str, float]:
        score, end = self.scores[move], self.position
        for step in self.lines[move]:
            end = end.play(step)
        if score.result is not None or end.outcome is not None:
            return {"result": score.value}
        if self.source == "engine":
            return {"engine's estimate": score.value}
        terms = self._judge.estimate(end).terms
        flip = end.turn != self.position.turn
        return {name: 0 - value if flip else value for name, value in terms.items()}

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.position, self.depth, self.evaluate)

    def forcing(self, stop: Event | None = None) -> Forcing:
        """Each value split into gain and cost. The first call takes about five heatmaps' time."""
        position = _check_forcing(self.position)
        if self.source == "engine":
            raise ValueError("only the taught search splits a value: leave out engine=True")
        if self._forcing is None:
            found = Forcing(position, self.scores, self.lines, self.depth, self.evaluate, stop)
            self._forcing = found
        return self._forcing

    def search(self, move: Any) -> Search:
        """The taught search of one move, recorded for `nf.explore`."""
        move, position = self._legal(move), self.position
        if self.source == "engine":
            raise ValueError("the engine keeps no record of its search: leave out engine=True")
        table = repays_table(position, self.depth)
        return alphabeta(position, self.depth, self.evaluate, table=table, moves=[move])

    @property
    def layers(self) -> tuple[str, ...]:
        """The names that `layer` takes."""
        return tuple(layers.titles(self))

    def layer(self, name: str) -> Layer:
        """One quantity over the board: "value", "effort", an evaluation term's name,
        or on Ultimate "gain", "cost" and "boards"."""
        return layers.build(self, name)

    def to_svg(self, path: File | None = None) -> str:
        """The picture with its legend, also written to `path` if one is given."""
        return self.layer("value").to_svg(path)

    def _legal(self, move: Any) -> Any:
        if (number := as_move(self.position, move)) in self.scores:
            return number
        names = {move_name(self.position, legal): legal for legal in self.scores}
        if move not in names:
            raise KeyError(f"{move!r} is not one of the legal moves: {', '.join(names)}")
        return names[move]

    def __repr__(self) -> str:
        if isinstance(self.position, BoardGame):
            return repr(self.layer("value"))
        rows = [(move_name(self.position, move), str(score)) for move, score in self.scores.items()]
        heading = f"Move values for {self.position.turn} ({self.caption.lower()})"
        return f"{heading}\n{wording.table(rows)}"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if isinstance(self.position, BoardGame) else None

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        drawable = isinstance(self.position, BoardGame) and self.scores
        return super()._repr_mimebundle_(**options) if drawable else ({}, {})


def _check_forcing(position: Position) -> Ultimate:
    if not isinstance(position, Ultimate):
        raise TypeError(f"only an Ultimate position has a forcing rule, not {position!r:.80}")
    if position.outcome is not None:
        raise ValueError(f"there is no move to split: {position.outcome.reason}")
    return position
