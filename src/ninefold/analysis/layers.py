"""The quantities that a heatmap can paint on a board."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ninefold._files import File, export
from ninefold.analysis import painting, wording
from ninefold.analysis.hover import note, note_arrows
from ninefold.analysis.sending import Forcing
from ninefold.analysis.symmetry import BoardGame
from ninefold.pictures.diagram import Overlay, Paint
from ninefold.pictures.heat import heat_svg
from ninefold.pictures.heat_scale import Legend
from ninefold.rules import BOARD_NAMES, Ultimate, opponent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ninefold.analysis.heat import Heatmap

FORCING = {
    "gain": "Gain where the mark lands",
    "cost": "Cost of where it sends",
    "boards": "Cost of sending to each board",
}
"""The layers that need the forcing rule's further searches."""
_ALWAYS = {"value": "Move value", "effort": "Search effort"}


@dataclass(frozen=True, repr=False)
class Layer:
    """One quantity over a board."""

    name: str
    position: BoardGame
    values: Mapping[int, float]
    """For each move; in the "boards" layer, for each small board."""
    overlay: Overlay
    """Ready for `nf.Board(position, overlay=...)`."""
    legend: Legend

    @property
    def array(self) -> "NDArray[np.float64]":
        """The values as they lie on the board, top row first, with NaN where there is none."""
        import numpy as np

        by_board = self.name == "boards"
        rows = ((0, 1, 2), (3, 4, 5), (6, 7, 8)) if by_board else self.position.layout.rows
        return np.array([[self.values.get(key, math.nan) for key in row] for row in rows], float)

    def to_svg(self, path: File | None = None) -> str:
        """The picture with its legend, also written to `path` if one is given."""
        return export(heat_svg(self.position.diagram, self.overlay, self.legend), path)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        heading = f"{self.legend.title} ({self.legend.source.lower()})"
        if self.name == "boards":
            rows = [(BOARD_NAMES[b], paint.label) for b, paint in self.overlay.boards.items()]
            return f"{heading}\n{wording.table(rows, right=[1])}"
        layout, marks, paints = self.position.layout, self.position.cells, self.overlay.cells
        if best := [layout.names[move] for move, paint in paints.items() if paint.best]:
            heading += f"; best: {' '.join(best)}"
        grid = [
            (str(layout.size - index), *(paints[m].label if m in paints else marks[m] for m in row))
            for index, row in enumerate(layout.rows)
        ]
        width = max(len(cell) for row in grid for cell in row[1:])
        grid.append(("", *(column.rjust(width) for column in layout.columns)))
        return f"{heading}\n{wording.table(grid, right=range(layout.size + 1))}"


def titles(heat: "Heatmap") -> dict[str, str]:
    """Each layer's name, with the words that stand for it in a menu."""
    found = dict(_ALWAYS)
    if heat.source == "search" and heat.scores:
        found |= FORCING if isinstance(heat.position, Ultimate) else {}
        found |= {name: f"Term: {term}" for name, term in _terms(heat).items()}
    return found


def build(heat: "Heatmap", name: str) -> Layer:
    position = heat.position
    if not isinstance(position, BoardGame):
        raise TypeError(f"a {type(position).__name__} has no board to lay out: read .scores")
    if name not in _ALWAYS and name not in (known := titles(heat)):
        raise ValueError(f"there is no layer {name!r}; choose from {', '.join(map(repr, known))}")
    side = position.turn
    if name == "boards":
        return _board_costs(heat.forcing(), heat.caption)
    values: Mapping[int, float]
    if name == "value":
        values = {move: score.value for move, score in heat.scores.items()}
        title = f"Move values for {side}" if values else position.diagram.caption
        paints, legend = painting.scores(heat.scores, side, Legend(title, heat.caption))
    elif name == "effort":
        values = heat.nodes
        legend = Legend(f"Positions searched for each of {side}'s moves", heat.caption)
        paints, legend = painting.effort(values, legend)
    elif name == "gain":
        parts = heat.forcing()
        values = {move: each.gain for move, each in parts.items()}
        steps = {move: (each.standing, each.unforced) for move, each in parts.items()}
        legend = Legend(f"What each mark gains {side} where it lands", heat.caption)
        paints, legend = painting.changes(steps, side, legend)
    elif name == "cost":
        parts = heat.forcing()
        values = {move: each.cost for move, each in parts.items()}
        steps = {move: (each.unforced, each.score) for move, each in parts.items()}
        legend = Legend(f"What each move costs {side} by where it sends", heat.caption)
        free = [move for move, each in parts.items() if each.gives_free_move]
        paints, legend = painting.costs(steps, free, side, legend)
    else:
        term = _terms(heat)[name]
        values = {move: terms.get(term, 0) for move, terms in _estimated(heat).items()}
        legend = Legend(f"“{term}” for {side}, where each line ends", heat.caption)
        proven = {move: score for move, score in heat.scores.items() if score.result is not None}
        paints, legend = painting.terms(values, proven, side, legend)
    # A star on every cell would say nothing.
    all_equal = len(heat.best) == len(heat.scores) > 1
    starred = () if all_equal else heat.best
    if all_equal:
        legend = replace(legend, keys=(*legend.keys, ("", "=", "every move has the same value")))
    elif starred:
        legend = replace(legend, starred="best move" + "s" * (len(starred) > 1))
    cells = {
        move: replace(
            paints[move],
            best=move in starred,
            note="\n".join(note(heat, position, move)),
            arrows=note_arrows(heat, move),
        )
        for move in heat.scores
    }
    return Layer(name, position, values, Overlay(cells), legend)


def _board_costs(parts: Forcing, caption: str) -> Layer:
    position = parts.position
    side, other = position.turn, opponent(position.turn)
    steps = {board: (parts.standing, parts._sent(board)) for board in range(9)}
    closed = [board for board in range(9) if board not in parts.sent]
    legend = Legend(f"What it costs {side} to send {other} to each board", caption)
    paints, legend = painting.costs(steps, closed, side, legend)
    notes = {}
    for move in position.moves:
        board = move % 9
        where = f"{wording.place(board)}{', which is closed' if board in closed else ''}"
        notes[move] = Paint(
            colour=paints[move // 9].colour,
            note=f"{position.name(move)} points to {where}\n"
            f"Sending {other} there without placing a mark leaves {side} "
            f"{wording.phrase(steps[board][1])}\n"
            f"The best board leaves {side} {wording.phrase(parts.standing)}",
        )
    return Layer("boards", position, parts.board_costs, Overlay(notes, paints), legend)


def _estimated(heat: "Heatmap") -> dict[int, Mapping[str, float]]:
    return {move: heat.terms(move) for move, score in heat.scores.items() if score.result is None}


def _terms(heat: "Heatmap") -> dict[str, str]:
    """Each term's layer. A user's term may share its name with one of ours."""
    terms = dict.fromkeys(term for each in _estimated(heat).values() for term in each)
    return {f"{term} term" if term in _ALWAYS | FORCING else term: term for term in terms}
