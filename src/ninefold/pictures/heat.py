"""A heatmap as one static picture: heading, painted board and legend."""

import textwrap
from collections.abc import Iterator

from ninefold.pictures.board import CELL, board_group, board_reach
from ninefold.pictures.diagram import Diagram, Overlay
from ninefold.pictures.heat_scale import Legend
from ninefold.pictures.svg import BADGE, document, element, text

_WIDTH, _MARGIN = 460, 24


def heat_svg(diagram: Diagram, overlay: Overlay, legend: Legend) -> str:
    """The board under an overlay, with all that is needed to read it away from the notebook."""
    parts, y = [], 4.0
    for words, size, style in (
        (legend.title, 17, {"font_weight": 650}),
        (legend.source, 12.5, {"fill": "soft-ink"}),
    ):
        for line in textwrap.wrap(words, int(_WIDTH / (0.58 * size))):
            y += size * 1.35
            parts.append(text(line, _WIDTH / 2, y, size, **style))

    side = min(_WIDTH - 10, 150 + 45 * diagram.layout.size)
    scale = side / (2 * CELL * board_reach(diagram.layout))
    place = f"translate({_WIDTH / 2:g} {y + side / 2:g}) scale({scale:.4f})"
    parts.append(element("g", board_group(diagram, overlay), transform=place))
    y += side + 8

    if legend.ramp:
        parts.extend(_ramp(legend, y))
        y += 38
    for colour, label, meaning in legend.keys:
        parts.extend(_key(colour, label, meaning, y + 10))
        y += 25
    if legend.starred:
        parts.append(text("★", _MARGIN + 20, y + 9, 17, fill="gold", stroke="ink", stroke_width=1))
        parts.append(text(legend.starred, _MARGIN + 48, y + 10, 12.5, text_anchor="start"))
        y += 25

    paper = element("rect", width=_WIDTH, height=y + 8, rx=10, fill="paper")
    title = f"{legend.title}. {legend.source}"
    return document(paper, *parts, box=(0, 0, _WIDTH, y + 8), width=_WIDTH, title=title)


def _ramp(legend: Legend, y: float) -> Iterator[str]:
    # Strips, because a gradient needs an id, and ids clash between the pictures of one page.
    span = _WIDTH - 2 * _MARGIN
    strip = span / len(legend.ramp)
    for index, colour in enumerate(legend.ramp):
        x = _MARGIN + index * strip
        yield element("rect", x=x, y=y, width=strip + 0.5, height=12, fill=colour)
    last = len(legend.ticks) - 1
    for index, tick in enumerate(legend.ticks):
        anchor = {0: "start", last: "end"}.get(index, "middle")
        yield text(tick, _MARGIN + span * index / last, y + 24, 12.5, text_anchor=anchor)


def _key(colour: str, label: str, meaning: str, y: float) -> Iterator[str]:
    if colour:
        yield element("rect", x=_MARGIN, y=y - 11, width=40, height=22, rx=5, fill=colour)
        yield element("rect", x=_MARGIN + 3, y=y - 7.5, width=34, height=15, rx=7, fill=BADGE)
    yield text(label, _MARGIN + 20, y, 11, fill="#ffffff" if colour else "ink", font_weight=650)
    yield text(meaning, _MARGIN + 48, y, 12.5, text_anchor="start")
