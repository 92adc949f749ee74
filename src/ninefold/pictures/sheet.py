"""A printable page: a heading, instructions, a game tree and notes."""

from collections.abc import Sequence

from ninefold.pictures.svg import document, element, text
from ninefold.pictures.tree import Twig, tree_group

# A4 landscape, at the 96 pixels an inch that printing assumes.
_WIDTH, _HEIGHT = 1122, 793
_MARGIN = 56
_LINE = 21
_LONGEST_HEADING = 52
_MOST_NOTES = 8


def sheet_svg(
    heading: str, instructions: Sequence[str], tree: Twig, notes: Sequence[str] | None
) -> str:
    """With no `notes`, it is a question sheet and has a line for the student's name."""
    left = {"text_anchor": "start"}
    parts = [
        element("rect", width=_WIDTH, height=_HEIGHT, fill="paper"),
        text(heading[:_LONGEST_HEADING], _MARGIN, _MARGIN, 22,
             font_weight=700, **left),
    ]  # fmt: skip
    if notes is None:
        parts.append(text("Name", _WIDTH - 370, _MARGIN, 14, fill="soft-ink", **left))
        rule = f"M{_WIDTH - 322} {_MARGIN + 8}H{_WIDTH - _MARGIN}"
        parts.append(element("path", d=rule, stroke="soft-ink"))
    top = _MARGIN + 38
    for line in instructions:
        parts.append(text(line, _MARGIN, top, 14, **left))
        top += _LINE

    lines = list(notes or [])
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES - 1 :] = [f"… and {len(lines) - _MOST_NOTES + 1} more, marked above."]
    bottom = _HEIGHT - _MARGIN - _LINE * len(lines)
    for place, line in enumerate(lines, start=1):
        parts.append(text(line, _MARGIN, bottom + _LINE * place, 13, **left))

    group, width, height = tree_group(tree)
    scale = min((_WIDTH - 2 * _MARGIN) / width, (bottom - top) / height, 1.6)
    x, y = (_WIDTH - scale * width) / 2, top + (bottom - top - scale * height) / 2
    parts.append(element("g", group, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.3f})"))
    return document(*parts, box=(0, 0, _WIDTH, _HEIGHT), width=_WIDTH, title=heading)
