"""Records of a game of one's own. The caller gives the start, so a file never names any code."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from ninefold.core.errors import ParseError
from ninefold.core.notation import Facts
from ninefold.core.position import Position, has_own_text, move_name
from ninefold.core.rulebook import rulebook
from ninefold.core.words import quoted
from ninefold.game.reader.claims import check_claims
from ninefold.game.reader.source import Line
from ninefold.game.reader.tags import Tag, json_string, unescaped

OWN_RULES = "own"
"""The Rules tag of such a record."""
_BARE = r'[^\s"{}]+'
_WORD = re.compile(rf'\{{[^}}]*\}}|(?:(\d+)\.\s+)?("(?:[^"\\\n]|\\.)*+"|{_BARE}|\S)')


def written_moves(position: Position) -> dict[str, Any]:
    """Each legal move under a name that no other has, even if `name` gives two the same."""
    moves = list(position.moves) if position.outcome is None else []
    names = [move_name(position, move) for move in moves]
    counts = Counter(names)
    return {
        name if counts[name] == 1 else f"{name} #{place}": move
        for place, (name, move) in enumerate(zip(names, moves, strict=True), 1)
    }


def move_word(position: Position, move: Any) -> str:
    name = next(name for name, each in written_moves(position).items() if each == move)
    if " at 0x" in name:
        raise ValueError(f"{name} would not be read back: give the game a name(move) method")
    is_plain = name.isascii() and name.isprintable() and re.fullmatch(_BARE, name)
    return name if is_plain and not name.endswith(".") else json_string(name)


def start_text(start: Position) -> str:
    """Enough of the first position to notice that another has been given in its place."""
    book = rulebook(start)
    if not book.notation and (grid := book.grid()):
        return f"{'/'.join(grid.rows)} {start.turn}"
    text = book.position.text if book.notation else str(start) if has_own_text(start) else ""
    # An address, or the order of a set, changes from one run to the next.
    return "" if " at 0x" in text or "{" in text else text


def is_own_game(tags: Mapping[str, Tag], start: Position | None) -> bool:
    if "rules" in tags and tags["rules"].value.strip().lower() == OWN_RULES:
        return True
    return start is not None and rulebook(start).notation is None


def read_own_game(tags: Mapping[str, Tag], lines: list[Line], start: Any) -> tuple[Any, ...]:
    """The moves, once the tags have been held to `start`."""
    _check_start(tags, start)
    text = "".join(
        "\n" * (b.number - a.number) + b.text for a, b in pairwise([Line(1, ""), *lines])
    )
    position, moves = start, list[Any]()
    for found in _WORD.finditer(text):
        if found[2] is None:  # A comment.
            continue
        count, legal = len(moves) + 1, written_moves(position)
        name = unescaped(found[2][1:-1]) if found[2].startswith('"') else found[2]
        # Letter case counts only where it tells two moves apart.
        alike = [name] if name in legal else [n for n in legal if n.lower() == name.lower()]
        if found[1] and found[1] != str(count):
            cause = f"the move number {found[1]} is out of step; is a move missing or repeated?"
        elif len(alike) != 1:
            choices = f"the moves are {quoted(', '.join(legal))}" if legal else "the game is over"
            cause = f"move {count}, {quoted(name)} by {position.turn}, is illegal: {choices}"
        else:
            moves.append(legal[alike[0]])
            position = position.play(moves[-1])
            continue
        raise ParseError(cause, 1 + text.count("\n", 0, found.start()))
    facts = Facts(())
    if "result" in tags:
        facts.state("result", tags["result"].value.strip().lower() or "*", tags["result"].line)
    check_claims(start, position, facts)
    return tuple(moves)


def _check_start(tags: Mapping[str, Tag], start: Any) -> None:
    game, line = tags.get("game", Tag(type(start).__name__, 1))
    if start is None:
        cause = f"this is a record of {quoted(game)}, a game of someone's own"
        raise ParseError(f"{cause}: give its first position, as nf.load(path, start=...)", line)
    if game.strip().lower() != type(start).__name__.lower():
        cause = f"this is a record of {quoted(game)}, but start is a {type(start).__name__}"
        raise ParseError(cause, line)
    stated, line = tags.get("start", Tag("", 1))
    if stated and stated.lower().split() != start_text(start).lower().split():
        cause = f"this game began at {quoted(stated)}, but start is {quoted(start_text(start))}"
        raise ParseError(f"{cause}; if only its printing has changed, delete this line", line)
