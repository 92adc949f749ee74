"""A heatmap to explore: layers, a depth slider, the forcing rule, and each cell's search."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import traitlets
from anywidget import WidgetTrait
from traitlets import Bool, Dict, Int, TraitError, Unicode, observe, validate

from ninefold import engine as engines
from ninefold.analysis import Heatmap, heatmap, layers, wording
from ninefold.analysis.depths import deepest_offered, is_small, open_cells
from ninefold.analysis.hover import note, note_arrows
from ninefold.analysis.sending import COLUMNS, route
from ninefold.rules import Ultimate
from ninefold.widgets.background import Background, Job
from ninefold.widgets.base import Widget, bundle
from ninefold.widgets.bearings import as_seen, on_quarter_turn
from ninefold.widgets.board import Board, drawable

_QUICK_SPLIT = 80_000
"""A heatmap of up to this many nodes is split into gain and cost without being asked."""
_LISTED_DEPTHS = 12


class HeatmapView(Widget):
    """What a `Heatmap` shows as. Its traits can be set, observed and linked."""

    _bundle = bundle("heatmap")

    position: Any = traitlets.Any()
    depth = Int(None, allow_none=True, min=1).tag(sync=True)
    """None lets `nf.heatmap` choose."""
    engine = Bool().tag(sync=True)
    layer = Unicode("value").tag(sync=True)
    selected = Int(None, allow_none=True).tag(sync=True)
    """The move whose arrows and notes stay on show."""
    heatmap: Any = traitlets.Any(read_only=True)
    """The `Heatmap` on the board, which lags behind the settings while a search runs."""
    board = WidgetTrait().tag(sync=True)
    explorer = WidgetTrait().tag(sync=True)
    """The search of the cell last clicked, or None."""

    _panel = Dict().tag(sync=True)
    _busy = Unicode().tag(sync=True)

    def __init__(self, shown: Heatmap, view: str = "3d", **traits: Any) -> None:
        self._ready = self._seen = self._split_wanted = False
        self._evaluate = shown.evaluate
        engine = shown.source == "engine"
        self._found = {(shown._asked_depth, engine): shown}
        settings = {"position": shown.position, "depth": shown._asked_depth, "engine": engine}
        self.set_trait("heatmap", shown)
        super().__init__(**settings | traits)
        self._searching = Background(self, self._lock)
        self._opening = Background(self, self._lock)
        self.board = self._own(Board(self.position, clicks="select", view=view))
        self.board.on_click(self._clicked)
        on_quarter_turn(self.board, self._redraw)
        self._ready = True
        if self.position != shown.position:
            self._found = {}
        with self._lock:
            self._draw()
            if traits:
                self._refresh()

    def wait(self) -> None:
        """Block until the board shows what the traits ask for."""
        self._searching.wait()
        self._opening.wait()

    def close(self) -> None:
        if getattr(self, "_ready", False):
            self._ready = False
            self._searching.cancel()
            self._opening.cancel()
        super().close()

    @validate("position")
    def _check_position(self, proposal: traitlets.Bunch) -> Any:
        try:
            return drawable(proposal.value)
        except TypeError as error:
            raise TraitError(error) from None

    @validate("layer")
    def _check_layer(self, proposal: traitlets.Bunch) -> str:
        # The shallowest taught search has every layer that another depth or search can have.
        shown = self.heatmap.layers
        known = shown if proposal.value in shown else self._every_layer()
        if proposal.value not in known:
            choices = ", ".join(map(repr, known))
            raise TraitError(f"there is no layer {proposal.value!r}; choose from {choices}")
        return str(proposal.value)

    @validate("engine")
    def _check_engine(self, proposal: traitlets.Bunch) -> bool:
        if proposal.value and self._evaluate is not None:
            raise TraitError("the engine cannot use your evaluation function")
        return bool(proposal.value)

    @validate("selected")
    def _check_selected(self, proposal: traitlets.Bunch) -> int | None:
        if proposal.value is not None and proposal.value not in self.position.moves:
            raise TraitError(f"{proposal.value} is not a legal move here")
        return proposal.value  # type: ignore[no-any-return]

    def _every_layer(self) -> tuple[str, ...]:
        shallowest = heatmap(self.heatmap.position, 1, self._evaluate)
        return tuple(dict.fromkeys(self.heatmap.layers + shallowest.layers))

    @observe("position")
    def _follow_position(self, _: object) -> None:
        if self._ready:
            with self._lock:
                self._found, self._split_wanted = {}, False
                self._do_close_search()
                self._refresh()
                self.selected = None

    @observe("depth", "engine", "layer")
    def _follow_settings(self, change: traitlets.Bunch) -> None:
        if self._ready:
            with self._lock:
                if change.name != "layer":
                    self._split_wanted = False
                    self._do_close_search()
                self._refresh()

    @observe("selected")
    def _redraw(self, _: object = None) -> None:
        if self._ready:
            with self._lock:
                self._draw()

    def _refresh(self) -> None:
        if self.heatmap.position != self.position:
            self._draw()
        self._searching.start(partial(self._search, self.depth, self.engine), self._rest)

    def _rest(self) -> None:
        self._busy = ""

    def _search(self, depth: int | None, engine: bool, job: Job) -> None:
        """What was asked for comes first, and the extras only once somebody is looking."""
        heat = self._get(depth, engine, job)
        can_split = "cost" in heat.layers
        if can_split and (self.layer in layers.FORCING or self._split_wanted):
            self._split(heat, job)
        with job.current():
            self.set_trait("heatmap", heat)
            self._draw()
        if not self._seen or not heat.scores:
            return
        reached = heat.depth or open_cells(heat.position)
        if heat.depth is None and isinstance(heat.position, Ultimate):
            reached = min(reached, 7)
        for shallower in range(1, min(reached, _LISTED_DEPTHS + 1)):
            self._get(shallower, engine, job)
        with job.current():
            self._draw()
        if can_split and sum(heat.nodes.values()) <= _QUICK_SPLIT:
            self._split(heat, job)
            with job.current():
                self._draw()

    def _get(self, depth: int | None, engine: bool, job: Job) -> Heatmap:
        with job.current():
            position, found = self.position, self._found.get((depth, engine))
            if found is not None:
                return found
            cold = engine and not engines.ready(position)
            reach = "Searching" if depth is None else f"Searching to depth {depth}"
            self._busy = "Starting the engine" if cold else reach
        to_the_end = depth is not None and is_small(position) and depth >= open_cells(position)
        found = heatmap(
            position, None if to_the_end else depth, self._evaluate, engine=engine, stop=job.stop
        )
        with job.current():
            self._found[depth, engine] = found
        return found

    def _split(self, heat: Heatmap, job: Job) -> None:
        if heat._forcing is None:
            with job.current():
                self._busy = "Working out gains and costs"
            heat.forcing(job.stop)

    def _shown_layer(self) -> layers.Layer:
        """The layer asked for, or the values while that has nothing to show."""
        heat = self.heatmap
        waiting = self.layer in layers.FORCING and heat._forcing is None
        layer: layers.Layer = heat.layer(
            "value" if waiting or self.layer not in heat.layers else self.layer
        )
        return layer

    def _draw(self) -> None:
        heat, position = self.heatmap, self.position
        if heat.position != position:
            self.board.show(position)
            self._panel = self._panel | {"stale": True}
            return
        layer = self._shown_layer()
        chosen = self.selected if self.selected in heat.scores else None
        arrows = () if chosen is None else note_arrows(heat, chosen)
        self.board.show(position, (), replace(layer.overlay, arrows=arrows))
        reached = heat.depth or open_cells(position)
        lines = [] if chosen is None else note(heat, position, chosen)
        self._panel = {
            "stale": False,
            "legend": asdict(layer.legend),
            "layers": list(layers.titles(heat).items()),
            "layer": layer.name,
            "depth": reached,
            "toTheEnd": heat.depth is None,
            "deepest": max(reached, deepest_offered(position, self.engine)),
            "verdicts": self._verdicts(),
            "hasEngine": self._evaluate is None and engines.available(),
            "note": [as_seen(line, self.board) for line in lines],
            **_table(heat, self.board),
        }

    def _verdicts(self) -> list[dict[str, Any]]:
        """The best move at each depth searched so far."""
        position = self.position
        by_depth = {
            depth or heat.depth or open_cells(position): heat
            for (depth, engine), heat in self._found.items()
            if engine == self.engine and heat.scores
        }
        return [
            {
                "depth": depth,
                "best": [position.name(move) for move in heat.best],
                "label": wording.label(heat.score),
            }
            for depth, heat in sorted(by_depth.items())
        ]

    def _clicked(self, move: int) -> None:
        with self._lock:
            if self.heatmap.position == self.position:
                self.selected = move
                self._opening.start(partial(self._open_search, self.heatmap, move))

    def _open_search(self, heat: Heatmap, move: int, job: Job) -> None:
        from ninefold.widgets.explorer import explore

        name, words = self.position.name(move), wording.phrase(heat.scores[move])
        remark = (
            f"The search that gave {name} its score of {words}, finished. Go back to replay it."
        )
        if heat.source == "engine":
            remark = (
                f"The engine gave {name} its score of {words} and keeps no record. This is the "
                "taught search of the same move, with its own evaluation and depth."
            )
            heat = heatmap(heat.position, stop=job.stop)
        search = heat.search(move)
        last = len(search.steps) - 1
        with job.current():
            self._show_explorer(explore(search, step=last, view=self.board.view, note=remark))
            self._emit("opened")

    def _show_explorer(self, explorer: Widget | None) -> None:
        old, self.explorer = self.explorer, explorer and self._own(explorer)
        if old is not None:
            self._release(old)

    def _do_seen(self) -> None:
        if not self._seen:
            self._seen = True
            self._refresh()

    def _do_open_search(self, move: int) -> None:
        if move in self.position.moves:
            self._clicked(move)

    def _do_close_search(self) -> None:
        self._opening.cancel()
        self._show_explorer(None)

    def _do_split(self) -> None:
        self._split_wanted = True
        self._refresh()

    def _do_stop(self) -> None:
        """Give up the search, and put the controls back to what the board shows."""
        shown = [key for key, heat in self._found.items() if heat is self.heatmap]
        if shown:
            self.depth, self.engine = shown[0]
            self.layer = self._shown_layer().name
        self._split_wanted = False
        self._searching.cancel()
        self._rest()

    def _picture(self) -> str:
        return self._shown_layer().to_svg()

    def __repr__(self) -> str:
        return f"<HeatmapView: {self.position.diagram.caption}>"


def _table(heat: Heatmap, board: Board) -> dict[str, Any]:
    """Every move, best first."""
    position, parts = drawable(heat.position), heat._forcing
    rows = []
    for move in sorted(heat.scores, key=lambda move: -heat.scores[move].value):
        line = heat.lines[move]
        start = position.name(move), wording.label(heat.scores[move])
        if isinstance(position, Ultimate):
            split = parts[move]._split() if parts else ("", "")
            cells: tuple[str, ...] = (
                *start,
                *split,
                *(as_seen(s, board) for s in route(position, line)),
            )
        else:
            cells = (*start, wording.line_text(position, line))
        rows.append({"move": move, "cells": cells, "best": move in heat.best})
    return {
        "columns": COLUMNS if isinstance(position, Ultimate) else ("move", "value", "expected"),
        "rows": rows,
        "standing": wording.label(parts.standing) if parts else "",
        "canSplit": "cost" in heat.layers and parts is None,
    }
