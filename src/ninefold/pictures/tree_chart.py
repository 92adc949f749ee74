"""Nodes against depth, for comparing searches."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ninefold.pictures.svg import element, on_paper, text
from ninefold.pictures.tree import Twig, tree_group

_WIDTH, _HEIGHT = 520, 330
_LEFT, _RIGHT, _TOP, _BOTTOM = 72, 500, 96, 286
# Told apart by dashes and markers as well as by colour, and from X's and O's colours.
_STYLES = (("#9558d4", None, 0), ("#0f9373", None, 5), ("soft-ink", "5 4", 2))


class Series(NamedTuple):
    name: str
    counts: Sequence[int]
    """The nodes at depth 0, 1, 2 and so on."""


def _chart(series: Sequence[Series]) -> str:
    deepest = max(1, max(len(each.counts) for each in series) - 1)
    most = max(count for each in series for count in each.counts)
    decades = max(1, math.ceil(math.log10(most)))

    def x(depth: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * depth / deepest

    def y(count: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * math.log10(count) / decades

    parts = [
        text("depth", (_LEFT + _RIGHT) / 2, _BOTTOM + 33, 13, fill="soft-ink"),
        text("nodes at each depth (log scale)", 14, 80, 12, fill="soft-ink", text_anchor="start"),
    ]
    between = (1, 2, 5) if decades <= 2 else (1,)
    for count in [*(n * 10**power for power in range(decades) for n in between), 10**decades]:
        parts.append(element("path", d=f"M{_LEFT} {y(count):.1f}H{_RIGHT}", stroke="rule"))
        parts.append(text(f"{count:,}", _LEFT - 9, y(count), 12, text_anchor="end"))
    for depth in range(0, deepest + 1, 1 + deepest // 16):
        parts.append(text(depth, x(depth), _BOTTOM + 15, 12))

    for place, (each, (colour, dashes, corner)) in enumerate(zip(series, _STYLES, strict=False)):
        legend = 14 + 20 * place
        points = [(x(depth), y(count)) for depth, count in enumerate(each.counts)]
        line = f"M14 {legend}H48M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in points)
        stroke = {"stroke": colour, "stroke_width": 2.5, "stroke_dasharray": dashes}
        parts.append(element("path", d=line, fill="none", **stroke))
        side = 5 if dashes else 9
        for a, b in [(31, legend), *points]:
            box = {"x": a - side / 2, "y": b - side / 2, "width": side, "height": side}
            parts.append(element("rect", rx=corner, fill=colour, **box))
        parts.append(text(each.name, 58, legend, 14, text_anchor="start"))
        total = f"{sum(each.counts):,}"
        parts.append(text(total, _RIGHT, legend, 14, text_anchor="end", font_weight=700))
    return element("g", *parts, stroke_linejoin="round")


def chart_svg(series: Sequence[Series]) -> str:
    return on_paper(_chart(series), size=(_WIDTH, _HEIGHT), title="Nodes against depth")


def comparison_svg(trees: Sequence[tuple[Twig, str]], series: Sequence[Series]) -> str:
    """Captioned trees one above another, then the chart."""
    groups = [tree_group(root, caption) for root, caption in trees]
    width = max(_WIDTH, *(width for _, width, _ in groups))
    parts, top = [], 0.0
    for group, _, height in groups:
        parts.append(element("g", group, transform=f"translate(0 {top:g})"))
        top += height
    key = "A gold ring marks a node that only that search visited."
    parts.append(text(key, 14, top, 13, fill="soft-ink", text_anchor="start"))
    scale = max(1, width / 900)
    parts.append(
        element("g", _chart(series), transform=f"translate(0 {top + 24:g}) scale({scale:g})")
    )
    height = top + 24 + _HEIGHT * scale
    return on_paper(*parts, size=(width, height), title="Two searches compared", widest=900)
