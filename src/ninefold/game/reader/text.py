"""The one reader behind `parse` and `load`: sort the lines, then build and check the game."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ninefold.core.errors import ParseError
from ninefold.core.notation import Facts, Notation, Reader, blaming
from ninefold.core.rulebook import rulebook
from ninefold.core.words import quoted
from ninefold.game.reader import drawing
from ninefold.game.reader.claims import check_claims
from ninefold.game.reader.moves import MoveList, looks_like_moves
from ninefold.game.reader.own_games import is_own_game, read_own_game
from ninefold.game.reader.source import Line, is_blank, lines_of
from ninefold.game.reader.tags import Tag, split_tags
from ninefold.rules.catalogue import NOTATIONS

_SECOND_POSITION = "this is a second position, but a text holds one game"
_COLUMN_MOVES = re.compile(r"(?:(?:\d+[.):] ?)?[a-wyz][!?]*+(?:[ ,;]++|$))++")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_COMMENT_LINE = re.compile(r"\s*(#+(\s|$)|%|//|```)")
_WRAPPER = re.compile(r"(?:(?:nf|ninefold)\.parse\()?(['\"`])([^'\"`]*)\1\)?")
_HEADING = re.compile(r"(?:position fen|position|fen|start|moves|board)(?: ?:| (?!\d+:?$)|$) *")


@dataclass(frozen=True)
class Reading:
    """A game that was read. A position alone is a game with no moves yet."""

    start: Any
    moves: tuple[int, ...]
    x: str
    o: str


def parse(text: str | bytes) -> Any:
    """The position that a text describes; for a record or a move list, the final one.

    It reads `position.text`, a drawn board, a record, a list of moves, and the FEN, ultimattt
    and uttt.ai notations. Anything else is a ParseError that names the line and the cause.

    >>> parse("XOX.O.X..").turn
    'O'
    >>> parse("1. e5 d6").forced
    0
    """
    reading = read(text)
    return reading.start.play(*reading.moves)


def read(text: str | bytes, start: Any = None) -> Reading:
    """`start` is the first position of a game of one's own, or of a bare list of moves."""
    tags, lines = split_tags(lines_of(text))
    if not tags and not lines:
        raise ParseError("there is no position or move here", 1)
    x, o = (tags[side].value if side in tags else "" for side in "xo")
    if is_own_game(tags, start):
        return Reading(start, read_own_game(tags, lines, start), x, o)
    parts = _Parts()
    if start is not None and (notation := rulebook(start).notation):
        parts.facts.state("game", notation.name.lower(), 1)
    parts.add_tags(tags)
    for line in _without_comments(lines):
        parts.add(line)
    moves = MoveList(parts.moves, parts.facts)
    if start is None:
        start = parts.start(moves)
    elif parts.has_position or any(map(parts.facts.get, parts.facts.settings)):
        stated = parts.start(moves).text
        if stated != start.text.partition(" subclass=")[0]:
            raise ParseError(f"this game starts from {stated!r}, not from the start given", 1)
    played = moves.played_from(start, is_guess=not (parts.has_position or parts.facts.get("game")))
    moves.check_numbering(from_the_beginning=not parts.has_position)
    check_claims(start, start.play(*played), parts.facts)
    return Reading(start, played, x, o)


class _Parts:
    """The lines of a text, sorted into facts, a position and moves."""

    def __init__(self) -> None:
        self.facts = Facts(NOTATIONS)
        self.moves: list[Line] = []
        self._drawn: list[Line] = []
        self._written: tuple[Line, str, Reader] | None = None
        """A position in a notation of one line, with its game and its reader."""
        self._title: Line | None = None
        self._body_starts = math.inf
        """The first line that says anything about the game. Only earlier ones can be titles."""

    @property
    def has_position(self) -> bool:
        return self._written is not None or any(drawing.has_cells(row.text) for row in self._drawn)

    def add_tags(self, tags: dict[str, Tag]) -> None:
        for name, (value, line) in tags.items():
            text = _plain(value)
            if name in ("game", "rules"):
                stated, rest = self.facts.split_statements(text)
                self.facts.state_all(stated, line)
                if rest not in ("", "tic-tac-toe", "default"):
                    *games, last = (notation.name for notation in NOTATIONS)
                    expected = f"{', '.join(games)} or {last}" if name == "game" else "name=value"
                    raise ParseError(f"unknown {name} {quoted(value)}; expected {expected}", line)
            elif name == "result":
                said = f"{text} wins" if text in ("x", "o") else text or "unfinished"
                self.facts.state("result", said, line)
            elif name in ("start", "fen") and text not in ("", "empty"):
                self.add(Line(line, value))
                if self.moves or not self.has_position:
                    raise ParseError(f"the start, {quoted(value)}, is not a position", line)
            self._note_body(line)

    def add(self, line: Line) -> None:
        number, text = line.number, _plain(line.text)
        if self.facts.take_caption(text, number):
            return
        stated, rest = self.facts.split_statements(text)
        rest, _, moves = _without_heading(rest).partition(" moves ")
        game = dict(stated).get("game", self.facts.get("game"))
        if written := self._written_by(rest, game):
            if self.has_position or self.moves:
                raise ParseError(_SECOND_POSITION, number)
            self._written = Line(number, rest), *written
        elif (text and not rest) or self._is_column_labels(rest, game):
            pass
        elif self._names_columns(game) and _COLUMN_MOVES.fullmatch(rest):
            self.moves.append(Line(number, rest))
        elif not self.moves and drawing.is_drawing(rest):
            # Tabs and blanks may be the only sign of empty cells.
            row = _plain(line.text, keep_spacing=True) if rest == text else rest
            self._drawn.append(Line(number, row))
            if not stated and not drawing.has_cells(row):
                return
        elif not self.moves and drawing.is_mistyped_row(rest):
            raise ParseError(f"{quoted(rest)} is not a row of X, O and . for empty", number)
        elif self.moves or looks_like_moves(rest):
            self.moves.append(Line(number, rest))
        elif number >= self._body_starts:
            cause = f"{quoted(line.text)} is not moves, a setting or a caption such as 'X to move'"
            raise ParseError(f"{cause}; a comment goes in {{braces}}", number)
        else:
            self._title = line
            # "Classic opening" names no game, but a size or a rule in a title is meant.
            self.facts.state_all(
                [fact for fact in stated if fact[0] in self.facts.settings], number
            )
            return
        self._note_body(number)
        self.facts.state_all(stated, number)
        if moves:
            self.moves.append(Line(number, moves))

    def _written_by(self, text: str, game: str) -> tuple[str, Reader] | None:
        """The game and the reader of a line that is a whole position."""
        for name, notation in self.facts.notations.items():
            if reader := notation.reader_for(text, name == game and self._written is None):
                return name, reader
        return None

    def _is_column_labels(self, text: str, game: str) -> bool:
        # In a named game with no drawing so far, "0 1 2" is three moves, as "a b c" may be.
        could_be_moves = game and text[:1].isdigit() and not self._drawn
        could_be_moves = could_be_moves or (self._names_columns(game) and len(self._drawn) < 2)
        return drawing.is_column_labels(text) and not (self.moves or could_be_moves)

    def _names_columns(self, game: str) -> bool:
        return bool(re.fullmatch(self.facts.notations.get(game, Notation).move_pattern, "a"))

    def _note_body(self, number: int) -> None:
        self._body_starts = min(self._body_starts, number)

    def start(self, moves: MoveList) -> Any:
        facts = self.facts
        if moves.words and [re.sub(r"[\s,;|\"]", "", row.text) for row in self._drawn] == ["xo"]:
            self._drawn = []  # These are the headings of two columns of moves.
        if self._written is not None:
            if second := next((row for row in self._drawn if drawing.has_cells(row.text)), None):
                raise ParseError(_SECOND_POSITION, second.number)
            (number, text), game, reader = self._written
            facts.state("game", game, number)
            with blaming(number):
                return reader(text, facts)
        notation = facts.notations.get(facts.get("game"))
        # One run of dashes beside anything else is more likely to be underlining it.
        may_be_empty_board = len(self._drawn) > 1 or not (moves.words or notation)
        if self.has_position or (may_be_empty_board and drawing.is_square(self._drawn)):
            rows = drawing.rows_of(self._drawn, notation is None or notation.is_square)
            notation = notation or facts.notations["ultimate" if len(rows) == 9 else "classic"]
            with blaming(self._drawn[0].number):
                return notation.start(rows, facts, self._drawn[0].number)
        if notation is not None:
            with blaming(facts.line("game")):
                return notation.start(None, facts, facts.line("game"))
        if moves.words:
            return moves.guess_start()
        if self._title is None:
            raise ParseError("there is no position or move here", 1)
        number, text = self._title
        cause = f"{quoted(text)} is not a position or a list of moves"
        raise ParseError(f"{cause}, such as 'XOX.O.X..' or 'e5 d6'", number)


def _plain(text: str, keep_spacing: bool = False) -> str:
    """Lower case, with single spaces and without the quotes or `nf.parse(...)` around it."""
    text = text.translate(_FULL_WIDTH).lower()
    text = re.sub(r"[^\S\t]", " ", text) if keep_spacing else " ".join(text.split())
    wrapped = _WRAPPER.fullmatch(text.strip())
    return wrapped[2] if wrapped else text


def _without_heading(text: str) -> str:
    heading = _HEADING.match(text)
    return text[heading.end() :] if heading else text


def _without_comments(lines: list[Line]) -> list[Line]:
    """Drop comment lines, and whatever stands in braces."""
    kept = []
    opened = None
    for number, text in lines:
        if opened is None and _COMMENT_LINE.match(text):
            continue
        pieces = []
        for piece in re.split(r"([{}])", text):
            if piece == "{" and opened is None:
                opened = number
            elif piece == "}" and opened is not None:
                opened = None
            elif opened is None:
                pieces.append(piece)
        if not is_blank(rest := " ".join(pieces)):
            kept.append(Line(number, rest))
    if opened is not None:
        raise ParseError("the comment that begins with { never ends", opened)
    return kept
