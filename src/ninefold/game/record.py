"""Writing a game as short readable text, in the manner of chess's PGN."""

from collections.abc import Mapping, Sequence
from typing import Any

from ninefold.core.position import move_name
from ninefold.core.rulebook import rulebook
from ninefold.game.reader.claims import result_of
from ninefold.game.reader.own_games import OWN_RULES, move_word, start_text
from ninefold.game.reader.source import MAX_INPUT
from ninefold.game.reader.tags import FORMAT_VERSION, json_string

_WIDTH = 79


def record_text(positions: Sequence[Any], moves: Sequence[Any], players: Mapping[str, str]) -> str:
    """`positions` are the start, then the one after each move."""
    start, book = positions[0], rulebook(positions[0])
    if book.is_standard and (notation := book.notation):
        is_empty = (grid := book.grid()) is not None and not "".join(grid.rows).strip(".")
        game = notation.name, notation.rules(start), "empty" if is_empty else start.text
        names = map(move_name, positions, moves)
    else:
        game = type(start).__name__, OWN_RULES, start_text(start)
        names = map(move_word, positions, moves)
    tags = {
        "FormatVersion": FORMAT_VERSION,
        **dict(zip(("Game", "Rules", "Start"), game, strict=True)),
        "X": players["X"],
        "O": players["O"],
        "Result": result_of(start, positions[-1]),
    }
    lines = [f"[{name} {json_string(value)}]" for name, value in tags.items()]
    lines += ["", ""] if moves else []
    # Each move has a number of its own, so "move 23" means the same here as in a review.
    for word in (f"{count}. {name}" for count, name in enumerate(names, 1)):
        if lines[-1] and len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    text = "\n".join([*lines, ""])
    if len(text.encode()) > MAX_INPUT:
        raise ValueError(f"the record would pass {MAX_INPUT:,} bytes, the most that can be loaded")
    return text
