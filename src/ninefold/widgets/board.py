"""The board alone, in 3D or flat."""

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import traitlets
from traitlets import Dict, Enum, Float, Instance, TraitError, Unicode, observe, validate

from ninefold.pictures.board import board_svg
from ninefold.pictures.diagram import Diagram, Overlay
from ninefold.rules import IllegalMoveError, Ultimate
from ninefold.rules.grid import GridPosition
from ninefold.widgets.base import Widget, bundle
from ninefold.widgets.board_state import grid_state, position_state
from ninefold.widgets.scene.stage import TILT, Stage


def drawable(position: object) -> GridPosition:
    """The position, if a board can show it."""
    if not isinstance(position, GridPosition):
        raise TypeError(
            f"a board shows a position such as nf.Ultimate() or nf.Classic(), not {position!r:.80}"
        )
    return position


class Board(Widget):
    """A board that shows `position` (by default, the empty Ultimate board).

    A click plays a move, so `position` can be observed, linked and set.
    """

    _bundle = bundle("board")

    position: Any = traitlets.Any()
    imagined = traitlets.Tuple()
    """The moves in `position` to draw as only thought about, in the order played."""
    overlay = Instance(Overlay, allow_none=True)
    """Colours, heights, numbers and arrows to lay over the position."""
    clicks = Enum(["play", "select", "off"], "play").tag(sync=True)
    """Whether a click plays the move, only calls `on_click`'s callbacks, or is ignored."""
    view = Enum(["3d", "flat"], "3d").tag(sync=True)
    rotation = Float(0.0).tag(sync=True)
    """Degrees clockwise. The flat view shows the nearest quarter turn."""
    tilt = Float(TILT, min=30.0, max=90.0).tag(sync=True)
    """The camera's height over the table in degrees; 90 looks straight down."""

    _grid = Dict().tag(sync=True)
    _shown = Dict().tag(sync=True)
    _keepsake = Dict().tag(sync=True)
    _renderer_id = Unicode().tag(sync=True)
    _scene_ids = traitlets.Tuple().tag(sync=True)

    def __init__(self, position: GridPosition | None = None, **traits: Any) -> None:
        self._stage: Stage | None = None
        self._callbacks: list[Callable[[int], object]] = []
        self._serial = 0
        self._pictured_in: list[str] = []
        self._changing_together = False
        self._drawing = threading.RLock()
        start = Ultimate() if position is None else drawable(position)
        super().__init__(position=start, **traits)

    def open(self) -> None:
        """Draw before the model is sent, so that the browser's first sight of it is whole."""
        self._stage = Stage(self._diagram(), self._overlay())
        self._renderer_id = self._stage.renderer.model_id
        self._scene_ids = self._stage.model_ids
        self._redraw()
        super().open()

    @property
    def scene(self) -> Any:
        """The pythreejs `Scene`."""
        return self._stage and self._stage.scene

    def on_click(self, callback: Callable[[int], object]) -> None:
        """Call back with the move whenever a legal cell is clicked."""
        self._callbacks.append(callback)

    def show(
        self, position: GridPosition, imagined: tuple[int, ...] = (), overlay: Overlay | None = None
    ) -> None:
        """Set these three traits at once, so that no mixture of old and new is drawn."""
        self._changing_together = True
        try:
            self.position, self.imagined, self.overlay = drawable(position), imagined, overlay
        finally:
            self._changing_together = False
            self._redraw()

    def close(self) -> None:
        super().close()
        if stage := getattr(self, "_stage", None):
            self._stage = None
            self._callbacks.clear()
            stage.close()

    @validate("position")
    def _check_position(self, proposal: traitlets.Bunch) -> GridPosition:
        try:
            return drawable(proposal.value)
        except TypeError as error:
            raise TraitError(error) from None

    @validate("rotation")
    def _check_rotation(self, proposal: traitlets.Bunch) -> float:
        if not math.isfinite(proposal.value):
            raise TraitError(f"rotation must be a finite number of degrees, not {proposal.value}")
        return float(proposal.value)

    @observe("position", "imagined", "overlay")
    def _follow(self, change: traitlets.Bunch) -> None:
        self._serial += change.name == "position"
        self._redraw()

    def _diagram(self) -> Diagram:
        diagram: Diagram = self.position.diagram
        marked = {move for move, mark in enumerate(diagram.cells) if mark != "."}
        return replace(diagram, imagined=tuple(move for move in self.imagined if move in marked))

    def _overlay(self) -> Overlay:
        """The overlay, less anything left over from a board of another size."""
        overlay, layout = self.overlay or Overlay(), self.position.layout
        return replace(
            overlay,
            cells={m: paint for m, paint in overlay.cells.items() if m < layout.cell_count},
            boards=overlay.boards if layout.nested else {},
        )

    def _redraw(self) -> None:
        with self._drawing:
            if self._stage is None or self._changing_together:
                return
            position, diagram, overlay = self.position, self._diagram(), self._overlay()
            shown = position_state(position, diagram, overlay) | {"serial": self._serial}
            # The scene goes first: `_shown` is the browser's cue to draw, once and whole.
            self._stage.show(diagram, overlay)
            with self.hold_sync():
                self._grid, self._shown = grid_state(diagram.layout), shown
            self._keep_picture()

    def _picture_for(self, widget: Widget) -> str:
        """The picture for a widget's saved output, which from now on follows this board."""
        if widget.comm and widget.model_id not in self._pictured_in:
            self._pictured_in.append(widget.model_id)
            self._keep_picture()
        return board_svg(self._diagram(), self._overlay())

    def _keep_picture(self) -> None:
        owners = self._pictured_in[:]
        svg = board_svg(self._diagram(), self._overlay()) if owners else ""
        self._keepsake = {"owners": owners, "svg": svg}

    def _do_click(self, move: int, serial: int) -> None:
        if serial != self._serial or self.clicks == "off":
            return
        try:
            after = self.position.play(move)
        except IllegalMoveError as error:
            self._emit("refused", reason=str(error))
            return
        if self.clicks == "play":
            self.position = after
        for callback in tuple(self._callbacks):
            callback(move)

    def _picture(self) -> str:
        return self._picture_for(self)

    def __repr__(self) -> str:
        return f"<Board: {self.position.diagram.caption}>"
