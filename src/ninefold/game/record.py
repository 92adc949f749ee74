"""Saved games: short readable text in the manner of chess's PGN."""

import os
import secrets
import shutil
import textwrap
from pathlib import Path

from ninefold.game.history import Game
from ninefold.rules import Classic, Tree, Ultimate, move_name
from ninefold.rules.notation import FORMAT_VERSION, MAX_INPUT, read, result_of, tag_line


def dumps(game: Game) -> str:
    """The record of the moves that stand in a game."""
    start = game.start
    if not isinstance(start, Ultimate | Classic | Tree):
        kind = type(start).__name__
        raise TypeError(f"only Ultimate, Classic and Tree games can be saved, not {kind}")
    tags = {
        "FormatVersion": FORMAT_VERSION,
        **_describe(start),
        "X": game.players["X"],
        "O": game.players["O"],
        "Result": result_of(start.play(*game.moves)),
    }
    head = "".join(tag_line(name, value) + "\n" for name, value in tags.items())
    # Each mark has a number of its own, so "move 23" means the same here as in a review.
    names = map(move_name, game.positions, game.moves)
    moves = textwrap.fill(" ".join(f"{count}._{name}" for count, name in enumerate(names, 1)), 79)
    text = f"{head}\n{moves.replace('_', ' ')}\n" if moves else head
    if len(text.encode()) > MAX_INPUT:
        raise ValueError(f"the record would pass {MAX_INPUT:,} bytes, the most that can be loaded")
    return text


def _describe(start: Ultimate | Classic | Tree) -> dict[str, str]:
    if isinstance(start, Ultimate):
        game, rules = "Ultimate", f"tiebreak={start.tiebreak} drawn_board={start.drawn_board}"
    elif isinstance(start, Classic):
        game, rules = "Classic", f"size={start.size} in_a_row={start.in_a_row}"
    else:
        game, rules = "Tree", "default"
    is_empty = not isinstance(start, Tree) and not any(start.bitboards)
    return {"Game": game, "Rules": rules, "Start": "empty" if is_empty else start.text}


def loads(text: str | bytes) -> Game:
    """The game in a record, a list of moves or a position. ParseError says what is wrong."""
    reading = read(text)
    game = Game(reading.start, x=reading.x, o=reading.o)
    game.play(*reading.moves)
    return game


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a file: a record, a list of moves, or any position that `parse` reads."""
    if isinstance(path, str) and "\n" in path.strip():
        raise ValueError("load takes the path of a file, but this is text; nf.parse reads text")
    with Path(path).expanduser().open("rb") as file:
        # One byte too many is enough to refuse a huge file without reading it.
        return loads(file.read(MAX_INPUT + 1))


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's record. Whatever fails, the file is either as it was or complete."""
    data = dumps(game).encode()
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".ninefold-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # Name the file that was asked for, not the draft.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        if draft.exists():
            draft.unlink()
