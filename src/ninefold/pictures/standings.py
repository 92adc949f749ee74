"""A tournament's table, with each rating's interval drawn to one scale."""

from collections.abc import Sequence

from ninefold.pictures.svg import element, on_paper, text

Line = tuple[int, str, float, float, float, float]
"""Rank, name, points, rating, and the two ends of the rating's interval."""

_WIDTH, _ROW, _TOP = 640, 26, 70
_BAR_LEFT, _BAR_RIGHT = 400, 620
_LONGEST_NAME = 24


def standings_svg(lines: Sequence[Line], summary: str) -> str:
    lowest, highest = min(line[4] for line in lines), max(line[5] for line in lines)

    def x(rating: float) -> int:
        return round(_BAR_LEFT + (_BAR_RIGHT - _BAR_LEFT) * (rating - lowest) / (highest - lowest))

    height = _TOP + _ROW * len(lines)
    left, right = {"text_anchor": "start"}, {"text_anchor": "end"}
    parts = [
        text(summary[:1].upper() + summary[1:], 16, 20, 14, font_weight=650, **left),
        text("points", 300, 48, 12, fill="soft-ink", **right),
        text("rating", 370, 48, 12, fill="soft-ink", **right),
        text("95% interval", (_BAR_LEFT + _BAR_RIGHT) / 2, 48, 12, fill="soft-ink"),
    ]
    for place, (rank, name, points, rating, low, high) in enumerate(lines):
        y = _TOP + _ROW * place + 4
        short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        parts += [
            element("path", d=f"M16 {y - _ROW // 2}H{_WIDTH - 16}", stroke="rule"),
            text(rank, 38, y, 13, fill="soft-ink", **right),
            text(short, 50, y, 14, **left),
            text(f"{points:g}", 300, y, 14, font_weight=650, **right),
            text(round(rating), 370, y, 14, **right),
            element("path", d=f"M{x(low)} {y}H{x(high)}", stroke="tile", stroke_width=6),
            element("circle", cx=x(rating), cy=y, r=5, fill="accent"),
        ]
    return on_paper(*parts, size=(_WIDTH, height), title="Standings")
