"""The one reader behind `parse` and `load`: sort the lines, then build and check the game."""

import math
import re
from dataclasses import dataclass

from ninefold.rules.notation import drawing, foreign
from ninefold.rules.notation.boards import board_from, classic_from, tree_from
from ninefold.rules.notation.facts import SETTINGS, Facts, split_statements
from ninefold.rules.notation.moves import MoveList, Start, looks_like_moves
from ninefold.rules.notation.source import Line, ParseError, blaming, is_blank, lines_of, quoted
from ninefold.rules.notation.tags import Tag, split_tags

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_COMMENT_LINE = re.compile(r"\s*(#+(\s|$)|%|//|```)")
_WRAPPER = re.compile(r"(?:(?:nf|ninefold)\.parse\()?(['\"`])([^'\"`]*)\1\)?")
_HEADING = re.compile(r"(?:position fen|position|fen|start|moves|board)(?: ?:| (?!\d+:?$)|$) *")


@dataclass(frozen=True)
class Reading:
    """A game that was read. A position alone is a game with no moves yet."""

    start: Start
    moves: tuple[int, ...]
    x: str
    o: str


def parse(text: str | bytes) -> Start:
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


def read(text: str | bytes) -> Reading:
    tags, lines = split_tags(lines_of(text))
    parts = _Parts()
    parts.add_tags(tags)
    for line in _without_comments(lines):
        parts.add(line)
    moves = MoveList(parts.moves, parts.facts)
    start = parts.start(moves)
    played = moves.played_from(start, is_guess=not (parts.has_position or parts.facts.get("game")))
    moves.check_numbering(from_the_beginning=not parts.has_position)
    _check_claims(start, start.play(*played), parts.facts)
    x, o = (tags[side].value if side in tags else "" for side in "xo")
    return Reading(start, played, x, o)


class _Parts:
    """The lines of a text, sorted into facts, a position and moves."""

    def __init__(self) -> None:
        self.facts = Facts()
        self.moves: list[Line] = []
        self._drawn: list[Line] = []
        self._written: Line | None = None
        """A position in a notation of one line."""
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
                stated, rest = split_statements(text)
                self.facts.state_all(stated, line)
                if rest not in ("", "tic-tac-toe", "default"):
                    expected = "Ultimate, Classic or Tree" if name == "game" else "name=value"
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
        stated, rest = split_statements(text)
        rest, _, moves = _without_heading(rest).partition(" moves ")
        game = dict(stated).get("game", self.facts.get("game"))
        if foreign.reader_for(rest) or (game == "tree" and self._may_be_tree(rest)):
            self._add_written(Line(number, rest))
        elif (text and not rest) or self._is_column_labels(rest, game):
            pass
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
            self.facts.state_all([fact for fact in stated if fact[0] in SETTINGS], number)
            return
        self._note_body(number)
        self.facts.state_all(stated, number)
        if moves:
            self.moves.append(Line(number, moves))

    def _may_be_tree(self, text: str) -> bool:
        return self._written is None and bool(re.match(r"[\[\d-]", text))

    def _is_column_labels(self, text: str, game: str) -> bool:
        # In a named game with no drawing so far, "0 1 2" is three moves.
        could_be_moves = game and text[:1].isdigit() and not self._drawn
        return drawing.is_column_labels(text) and not (self.moves or could_be_moves)

    def _add_written(self, line: Line) -> None:
        if self.has_position or self.moves:
            raise ParseError("this is a second position, but a text holds one game", line.number)
        self._written = line

    def _note_body(self, number: int) -> None:
        self._body_starts = min(self._body_starts, number)

    def start(self, moves: MoveList) -> Start:
        facts = self.facts
        if moves.words and [re.sub(r"[\s,;|\"]", "", row.text) for row in self._drawn] == ["xo"]:
            self._drawn = []  # These are the headings of two columns of moves.
        if self._written is not None:
            return self._read_written(self._written)
        # One run of dashes beside anything else is more likely to be underlining it.
        may_be_empty_board = len(self._drawn) > 1 or not (moves.words or facts.get("game"))
        if self.has_position or (may_be_empty_board and drawing.is_square(self._drawn)):
            return board_from(drawing.rows_of(self._drawn), facts, self._drawn[0].number)
        if facts.get("game") == "classic":
            return classic_from(None, facts, facts.line("game"))
        if facts.get("game") == "ultimate":
            return board_from(["." * 9] * 9, facts, facts.line("game"))
        if facts.get("game") == "tree":
            raise ParseError(
                "a Tree needs its branches, such as [[3, 12], [2]]", facts.line("game")
            )
        if moves.words:
            return moves.guess_start()
        if self._title is None:
            raise ParseError("there is no position or move here", 1)
        number, text = self._title
        cause = f"{quoted(text)} is not a position or a list of moves"
        raise ParseError(f"{cause}, such as 'XOX.O.X..' or 'e5 d6'", number)

    def _read_written(self, line: Line) -> Start:
        if second := next((row for row in self._drawn if drawing.has_cells(row.text)), None):
            raise ParseError("this is a second position, but a text holds one game", second.number)
        reader = foreign.reader_for(line.text)
        if reader is None or self.facts.get("game") == "tree":
            return tree_from(line.text, self.facts, line.number)
        self.facts.state("game", "ultimate", line.number)
        with blaming(line.number):
            return reader(line.text, self.facts)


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


def _check_claims(start: Start, end: Start, facts: Facts) -> None:
    """Hold the text to what it said about the turn and the result."""
    if facts.get("turn") not in ("", start.turn, end.turn):
        cause = (
            f"this says {facts.get('turn')} is to move, but the marks make it {start.turn}'s turn"
        )
        raise ParseError(f"{cause}: X moves first", facts.line("turn"))
    said = facts.get("result", "unfinished")
    if said != "unfinished" and said != result_of(end):
        found = end.outcome.reason if end.outcome else "the game is not over; are moves missing?"
        raise ParseError(f"the result is given as {said!r}, but {found}", facts.line("result"))


def result_of(position: Start) -> str:
    """How a record states the result."""
    if position.outcome is None:
        return "unfinished"
    return f"{position.outcome.winner} wins" if position.outcome.winner else "draw"
