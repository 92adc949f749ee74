"""From a file or a text to a `Game`."""

from pathlib import Path

from ninefold.core.arguments import require_position
from ninefold.core.position import Position
from ninefold.game.history import Game
from ninefold.game.reader.source import MAX_INPUT
from ninefold.game.reader.text import read
from ninefold.runtime.files import File


def loads(text: str | bytes, start: Position | None = None) -> Game:
    """The game in a record, a list of moves or a position. ParseError says what is wrong."""
    if start is not None:
        require_position(start)
    reading = read(text, start)
    game = Game(reading.start, x=reading.x, o=reading.o)
    game.play(*reading.moves)
    return game


def load(path: File, start: Position | None = None) -> Game:
    """The game in a file: a record, a list of moves, or any position that `parse` reads.

    A game of one's own needs its first position as `start`.
    """
    if isinstance(path, str) and "\n" in path.strip():
        raise ValueError("load takes the path of a file, but this is text; nf.parse reads text")
    with Path(path).expanduser().open("rb") as file:
        # One byte too many is enough to refuse a huge file without reading it.
        return loads(file.read(MAX_INPUT + 1), start)
