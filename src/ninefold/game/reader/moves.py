"""A list of moves, with or without move numbers."""

import re
from typing import Any, NamedTuple

from ninefold.core.errors import IllegalMoveError, ParseError
from ninefold.core.notation import RESULTS, Facts, Notation
from ninefold.core.rulebook import rulebook
from ninefold.core.words import quoted
from ninefold.game.reader.source import Line
from ninefold.rules.classic import Classic
from ninefold.rules.ultimate import Ultimate

_MAX_WORDS = 2_000
_NAME_THE_GAME = "put 'ultimate', 'classic' or, say, 'classic 4x4' before the moves"
_WORD = re.compile(r"1/2-1/2|(?<![\w.])\d{1,4} ?(?:\.++|[):](?=.))|[^\s,;|()\[\]'\"“”‘’]+")  # noqa: RUF001
_ON_SOME_BOARD = re.compile(r"[a-o](1[0-5]|[1-9])[!?.]*")
_SLIP = re.compile(r"[a-z]{2}\d|[a-z]\d{1,3}|\d\d?[a-z]")
_LABEL = re.compile(r"([0-9]{1,4}) ?(?:\.+|[):])")
_NUMBER = re.compile(r"[0-9]{1,7}")


class Word(NamedTuple):
    text: str
    line: int


def looks_like_moves(text: str) -> bool:
    """Whether a line is moves, perhaps mistyped, rather than a title."""
    words = [word for word in _WORD.findall(text) if not _NUMBER.fullmatch(word.rstrip(".): "))]
    cells = [bool(_ON_SOME_BOARD.fullmatch(word)) for word in words]
    # A slip such as "ee5" must be reported, not dropped as a title.
    slips = sum(bool(_SLIP.fullmatch(word)) for word in words)
    return not words or cells[0] or 2 * sum(cells) >= len(words) or sum(cells) + slips == len(words)


class MoveList:
    """The moves on some lines. A result among them goes into the facts."""

    def __init__(self, lines: list[Line], facts: Facts) -> None:
        words = [Word(word, number) for number, text in lines for word in _WORD.findall(text)]
        if len(words) > _MAX_WORDS:
            raise ParseError("there are more moves here than any game has", words[_MAX_WORDS].line)
        notation = facts.notations.get(facts.get("game"), Notation)
        name = re.compile(rf"({notation.move_pattern})[!?.]{{0,3}}")
        self.named = any(name.fullmatch(word.text) for word in words)
        """Whether moves are names such as e5, which leaves plain numbers free to count them."""
        self.words: list[Word] = []
        self._labels: list[tuple[int, int, int]] = []
        for text, line in words:
            if cell := name.fullmatch(text):
                self.words.append(Word(cell[1], line))
            elif label := _LABEL.fullmatch(text):
                self._labels.append((int(label[1]), len(self.words), line))
            elif _NUMBER.fullmatch(text) and self.named:
                self._labels.append((int(text), len(self.words), line))
            elif _NUMBER.fullmatch(text):
                self.words.append(Word(text, line))
            elif text in RESULTS:
                facts.state("result", text, line)
            elif text.strip(".-…"):
                cause = f"{quoted(text)}, in the place of move {len(self.words) + 1}, is not a move"
                raise ParseError(f"{cause}; a move is {notation.move_example}", line)

    def played_from(self, start: Any, is_guess: bool = False) -> tuple[int, ...]:
        """The moves as numbers, if they are all legal."""
        position = start
        moves = []
        for count, (text, line) in enumerate(self.words, 1):
            try:
                moves.append(position.number(text if self.named else int(text)))
                position = position.play(moves[-1])
            except IllegalMoveError as error:
                cause = f"move {count}, {text} by {position.turn}, is illegal: {error}"
                if is_guess and (count <= 3 or "is not a cell" in cause):
                    game = rulebook(start).title
                    cause += f". This was read as {game}; for another game, {_NAME_THE_GAME}"
                raise ParseError(cause, line) from None
        return tuple(moves)

    def check_numbering(self, from_the_beginning: bool) -> None:
        """Move numbers must count every move or every pair, or else some are missing."""
        labels = [label for label in self._labels if label[1] < len(self.words)]
        if not labels:
            return
        first, before, line = labels[0]
        if from_the_beginning and first > before + 1:
            raise ParseError(f"the moves begin at number {first}; are some missing?", line)
        schemes = {(1, 0), (2, 0), (2, 1)}
        for number, index, line in labels:
            schemes = {
                (group, shift)
                for group, shift in schemes
                if number - first == (index + shift) // group - (before + shift) // group
            }
            if not schemes:
                cause = f"the move number {number} is out of step with the moves before it"
                raise ParseError(f"{cause}; is one missing or repeated?", line)

    def guess_start(self) -> Any:
        """The game that a bare list belongs to: 3×3 if it stays on that board, else Ultimate."""
        line = self.words[0].line
        if not self.named and max(int(word.text) for word in self.words) < 17:
            raise ParseError(
                f"these numbers could be moves in several games; {_NAME_THE_GAME}", line
            )
        # No game of Ultimate has its first three moves in the corner that 3×3 covers.
        if any(word.text not in Classic().layout.numbers for word in self.words[:3]):
            return Ultimate()
        if self._are_legal(Ultimate()):
            raise ParseError(
                f"these moves are legal in both Ultimate and 3×3; {_NAME_THE_GAME}", line
            )
        return Classic()

    def _are_legal(self, start: Any) -> bool:
        try:
            self.played_from(start)
        except ParseError:
            return False
        return True
