"""Scores, lines and destinations as people read them."""

from collections.abc import Iterable, Sequence
from typing import Any

from ninefold.rules import BOARD_NAMES, Position, Ultimate, move_name
from ninefold.search import Score
from ninefold.search.score import number_text

_LONGEST_LINE = 10


def short(value: float) -> str:
    """A number in a few characters.

    >>> short(-0.1 - 0.2), short(12.345), short(48_200), short(0.00004)
    ('−0.3', '12.3', '48k', '4e-05')
    """
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if 0.9995 * size <= abs(value) < 1e12:
            return number_text(round(value / size, 1 if abs(value) < 9.95 * size else 0)) + suffix
    return number_text(float(f"{value:.3g}" if abs(value) >= 1 else f"{value:.2g}"))


def signed(value: float) -> str:
    return f"+{short(value)}" if value > 0 else short(value)


def label(score: Score) -> str:
    """What is written on a cell: "+12", "W3", "L2" or "D"."""
    if score.result is None:
        rough = score.source == "engine" and abs(score.value) >= 10
        return signed(round(score.value) if rough else score.value)
    return f"{score.result[0].upper()}{score.plies or ''}"


def phrase(score: Score) -> str:
    """The same for a sentence: "+12", "a win in 3" or "a draw"."""
    return label(score) if score.result is None else f"a {score}"


def is_decisive(score: Score) -> bool:
    return score.result in ("win", "loss")


def change_label(before: Score, after: Score) -> str | None:
    """A change of result, such as "W→L", where a difference in points would say little."""
    if before.result == after.result or not (is_decisive(before) or is_decisive(after)):
        return None
    return "→".join((score.result or "?")[0].upper() for score in (before, after))


def line_text(position: Position, line: Sequence[Any]) -> str:
    names = []
    for move in line[:_LONGEST_LINE]:
        names.append(move_name(position, move))
        position = position.play(move)
    return " ".join(names) + (" …" if len(line) > _LONGEST_LINE else "")


def place(board: int) -> str:
    return f"the {BOARD_NAMES[board]} board"


def sending(after: Ultimate) -> str:
    """What the move that led here does to the reply: "sends O to the top board"."""
    if after.outcome is not None:
        return "ends the game"
    if after.forced is None:
        return f"gives {after.turn} a free move"
    return f"sends {after.turn} to {place(after.forced)}"


def table(rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> str:
    """Columns of text, with those numbered in `right` aligned as numbers are."""
    rows, right = list(rows), set(right)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            (cell.rjust if index in right else cell.ljust)(widths[index])
            for index, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )
