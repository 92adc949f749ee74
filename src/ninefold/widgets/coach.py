"""A heatmap, a hint and an evaluation bar for a board that is being played on."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from traitlets import Bool, Dict, observe

from ninefold.analysis.heatmap import Heatmap
from ninefold.analysis.review import outlook_for_x
from ninefold.analysis.scoring import engine_scores, usual_iterations
from ninefold.analysis.verdicts import advice
from ninefold.core.analysis import Analysis
from ninefold.core.diagram import Overlay
from ninefold.core.limits import Limits
from ninefold.core.position import Position, opponent, same_position
from ninefold.core.rulebook import rulebook
from ninefold.core.sides import Sides
from ninefold.engine import loading
from ninefold.runtime.jobs import Task
from ninefold.search.deepening import Deepening, deepen
from ninefold.search.scoring import score_moves
from ninefold.widgets.base import Widget, bundle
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
        self._searching = self._worker(board.lock)
        self._board = board
        board.observe(self._follow_board, ["position", "overlay"])
        self._follow_turns = board.on_turn(self._paint)
        self._start()

    def close(self) -> None:
        if (board := getattr(self, "_board", None)) is not None:
            self._board = None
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
        with board.lock:
            self._searching.cancel()
            self._heat, self._thinking = None, self.heatmap or self.hint
            self._paint()
            if self._thinking:
                self._searching.start(self._deepen(board.position), self._rest)

    def _rest(self) -> None:
        self._thinking = False

    def _deepen(self, position: Position) -> Task:
        for analysis in _analyses(position):
            yield partial(self._show, Heatmap(analysis)) if analysis else None

    def _show(self, heat: Heatmap) -> None:
        self._heat = heat
        self._paint()

    def resend(self) -> None:
        if self._board is not None:
            self._board.resend()
        super().resend()

    def _paint(self) -> None:
        if (board := self._board) is None:
            return
        with board.lock:
            heat = (
                self._heat
                if self._heat and same_position(self._heat.position, board.position)
                else None
            )
            had_overlay, self._overlay = self._overlay is not None, None
            if heat is None:
                # The bar keeps its place until the next opinion, so that it does not jump.
                self._opinion = {"outlook": self._opinion.get("outlook", 0)}
            else:
                layer = heat.layer("value", board.turns)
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


def _analyses(position: Position) -> Deepening[Analysis]:
    """The taught search answers until the engine is ready, and alone where it is enough."""
    book = rulebook(position)
    use_engine = not book.is_small and loading.warm_up(position) and loading.available()
    latest = None
    if not (use_engine and loading.ready(position)):
        for analysis in deepen(
            partial(score_moves, position),
            usual_iterations(position),
            until=lambda found: found[-1].exact or bool(use_engine and loading.ready(position)),
        ):
            latest = analysis or latest
            yield analysis
    if use_engine and not (latest and latest.exact):
        efforts = (Limits(nodes=nodes) for nodes in _ENGINE_EFFORTS)
        yield from deepen(
            partial(engine_scores, position), efforts, until=lambda found: found[-1].exact
        )


def _opinion(heat: Heatmap, board: Board) -> dict[str, Any]:
    position, score = heat.position, heat.score
    side = position.turn
    if position.outcome is not None:
        winner = position.outcome.winner
        verdict = "Drawn" if winner is None else f"{winner} has won"
    elif score.result is None:
        verdict = f"{score.label} for {side}"
    elif score.result == "loss" and side in ("X", "O"):
        verdict = f"{opponent(side)} {(-score).verb()}"
    else:
        verdict = f"{side} {score.verb()}" if score.sign else "A draw with best play"
    has_engine = rulebook(position).engine and loading.available()
    warming = not heat.exact and heat.source == "search" and has_engine
    return {
        "outlook": outlook_for_x(heat, board.sides or Sides(position)),
        "verdict": verdict,
        "source": heat.caption + (", while the engine warms up" if warming else ""),
        "hint": advice(heat, board.turns) if heat.best else "",
    }
