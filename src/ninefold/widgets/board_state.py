"""What the browser is told about a board. js/board/state.ts has the same shapes."""

from dataclasses import asdict
from functools import cache
from typing import Any

from ninefold.pictures.board import board_surface, coordinate_size, rim, stickers
from ninefold.pictures.diagram import Diagram, Overlay
from ninefold.pictures.layout import Layout
from ninefold.rules import BOARD_NAMES, Ultimate
from ninefold.rules.grid import GridPosition
from ninefold.widgets.scene.instances import BIG_MARK, cell_height


@cache
def grid_state(layout: Layout) -> dict[str, Any]:
    return {
        "half": layout.width / 2 + rim(layout),
        "letterSize": coordinate_size(layout),
        "offsets": layout.offsets,
        "columns": layout.columns,
        "rows": layout.rows,
        "names": layout.names,
        "centres": layout.centres,
        "boardCentres": layout.board_centres,
        "boardNames": BOARD_NAMES,
    }


def position_state(position: GridPosition, diagram: Diagram, overlay: Overlay) -> dict[str, Any]:
    layout, last = diagram.layout, diagram.last
    heights = {layout.centres[move]: cell_height(overlay, move) for move in overlay.cells}
    notes = {
        move: {"text": paint.note, "arrows": [asdict(arrow) for arrow in paint.arrows]}
        for move in range(layout.cell_count)
        if (paint := overlay.cells.get(move) or overlay.boards.get(move // 9))
    }
    return {
        "cells": diagram.cells,
        "turn": diagram.turn,
        "last": last,
        "bigMark": BIG_MARK + last // 9 if last is not None and diagram.is_closed(last) else None,
        "hasLine": diagram.line is not None,
        "caption": diagram.caption[:1].upper() + diagram.caption[1:],
        "announcement": _announcement(diagram),
        "legal": {move: _sends(position, move) for move in position.moves},
        "heights": {move: cell_height(overlay, move) for move in overlay.cells},
        "notes": notes,
        "arrows": [asdict(arrow) for arrow in overlay.arrows],
        "stickers": [
            {"at": at, "height": heights.get(at, 0), "markup": markup}
            for at, markup in stickers(diagram, overlay)
        ],
        "surface": board_surface(diagram, overlay),
    }


def _sends(position: GridPosition, move: int) -> dict[str, Any]:
    """The boards open to the reply, and the same in words."""
    if not isinstance(position, Ultimate):
        return {"boards": [], "words": ""}
    after = position.play(move)
    if after.outcome:
        words = "ends the game"
    elif after.forced is None:
        words = f"gives {after.turn} a free move"
    else:
        words = f"sends {after.turn} to the {BOARD_NAMES[after.forced]} board"
    return {"boards": sorted({reply // 9 for reply in after.moves}), "words": words}


def _announcement(diagram: Diagram) -> str:
    """The last move and its effect, for a screen reader."""
    last, caption = diagram.last, diagram.caption
    if diagram.turn is None:
        caption = f"{f'{diagram.winner} wins' if diagram.winner else 'A draw'}: {caption}"
    if last is None:
        return f"{caption}."
    played = f"{diagram.cells[last]} played {diagram.layout.names[last]}"
    if diagram.is_closed(last):
        verb = "drew" if diagram.boards[last // 9] == "D" else "won"
        played += f" and {verb} the {BOARD_NAMES[last // 9]} board"
    return f"{played}. {caption}."
