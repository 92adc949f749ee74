"""A heatmap, a hint and an evaluation bar for a board that is being played on."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from threading import Event
from typing import Any

from traitlets import Bool, Dict, observe

from ninefold import engine
from ninefold.analysis import Heatmap, heatmap, wording
from ninefold.analysis.depths import is_small, sensible_depth
from ninefold.analysis.opinion import engine_opinions, outlook
from ninefold.analysis.symmetry import BoardGame
from ninefold.analysis.verdicts import advice
from ninefold.pictures.diagram import Overlay
from ninefold.rules import Classic, opponent
from ninefold.widgets.background import Background, Job
from ninefold.widgets.base import Widget, bundle
from ninefold.widgets.bearings import as_seen, on_quarter_turn
from ninefold.widgets.board import Board

_ENGINE_EFFORTS = (100_000, 1_000_000, 6_000_000)


class Coach(Widget):
    """Follows `board.position` and paints `board.overlay`. With both switches off, it is idle."""

    _bundle = bundle("coach")

    heatmap = Bool().tag(sync=True)
    """Whether every move's value is painted on the board."""
    hint = Bool().tag(sync=True)
    """Whether the best move is marked and explained."""

    _opinion = Dict().tag(sync=True)
    _thinking = Bool().tag(sync=True)

    def __init__(self, board: Board, **traits: Any) -> None:
        self._board: Board | None = None
        self._heat: Heatmap | None = None
        self._overlay: Overlay | None = None
        super().__init__(**traits)
        # The board calls its observers with this lock held, so a second lock could deadlock.
        self._background = Background(self, board._drawing)
        self._board = board
        board.observe(self._follow_board, ["position", "overlay"])
        self._follow_turns = on_quarter_turn(board, self._paint)
        self._start()

    def wait(self) -> None:
        """Block until the opinion has stopped deepening."""
        self._background.wait()

    def close(self) -> None:
        if (board := getattr(self, "_board", None)) is not None:
            self._board = None
            self._background.cancel()
            board.unobserve(self._follow_board, ["position", "overlay"])
            board.unobserve(self._follow_turns, "rotation")
            if self._overlay is not None:
                board.overlay = None
        super().close()

    def _follow_board(self, change: Any) -> None:
        if change.name == "position":
            self._start()
        elif change.new is None and self._overlay is not None:
            self._paint()

    @observe("heatmap", "hint")
    def _follow_switches(self, change: Any) -> None:
        was_on = change.old or (self.hint if change.name == "heatmap" else self.heatmap)
        if was_on and (self.heatmap or self.hint) and (self._heat or self._thinking):
            self._paint()
        else:
            self._start()

    def _start(self) -> None:
        if (board := self._board) is None:
            return
        with board._drawing:
            self._background.cancel()
            self._heat, self._thinking = None, self.heatmap or self.hint
            self._paint()
            if self._thinking:
                self._background.start(partial(self._deepen, board.position), self._rest)

    def _rest(self) -> None:
        self._thinking = False

    def _deepen(self, position: BoardGame, job: Job) -> None:
        for heat in _deeper_and_deeper(position, job.stop):
            with job.current():
                self._heat = heat
                self._paint()
            if heat.exact:
                break

    def _paint(self) -> None:
        if (board := self._board) is None:
            return
        with board._drawing:
            heat = self._heat if self._heat and self._heat.position == board.position else None
            had_overlay, self._overlay = self._overlay is not None, None
            if heat is None:
                # The bar keeps its place until the next opinion, so that it does not jump.
                self._opinion = {"outlook": self._opinion.get("outlook", 0)}
            else:
                layer = heat.layer("value")
                self._overlay = self._overlay_for(heat, layer.overlay)
                self._opinion = _opinion(heat, board) | {"legend": asdict(layer.legend)}
            if had_overlay or self._overlay is not None:
                board.overlay = self._overlay

    def _overlay_for(self, heat: Heatmap, values: Overlay) -> Overlay | None:
        if not heat.best:
            return None
        if not self.hint:
            return values
        best = replace(values.cells[heat.best[0]], best=True)
        cells = values.cells if self.heatmap else {heat.best[0]: replace(best, height=0.4)}
        return Overlay(cells, arrows=best.arrows[:1])

    def __repr__(self) -> str:
        return "<Coach>"


def _deeper_and_deeper(position: BoardGame, stop: Event) -> Iterator[Heatmap]:
    """The taught search answers until the engine is ready, and alone where it is enough."""
    tiny = position.outcome is not None or (isinstance(position, Classic) and is_small(position))
    use_engine = not tiny and engine.supports(position) and engine.available()
    if use_engine:
        engine.warm_up(position)
    furthest = sensible_depth(position)
    for depth in (*(d for d in (1, 2, 4) if furthest and d < furthest), furthest):
        if use_engine and engine.ready(position):
            break
        yield heatmap(position, depth, stop=stop)
    for nodes in _ENGINE_EFFORTS if use_engine else ():
        yield Heatmap(position, engine_opinions(position, None, stop, nodes))


def _opinion(heat: Heatmap, board: Board) -> dict[str, Any]:
    position, score = heat.position, heat.score
    side = position.turn
    if position.outcome is not None:
        verdict = f"{position.outcome.winner} has won" if position.outcome.winner else "Drawn"
    elif score.result == "draw":
        verdict = "A draw with best play"
    elif score.result:
        verdict = f"{side if score.result == 'win' else opponent(side)} wins in {score.plies}"
    else:
        verdict = f"{wording.label(score)} for {side}"
    warming = not heat.exact and heat.source == "search" and engine.available()
    return {
        "outlook": outlook(position, score) * (1 if side == "X" else -1),
        "verdict": verdict,
        "source": heat.caption + (", while the engine warms up" if warming else ""),
        "hint": as_seen(advice(heat), board) if heat.best else "",
    }
