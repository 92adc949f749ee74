"""How a game is written, and the facts that a text states in tags, settings or a caption."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from ninefold.core.errors import ParseError
from ninefold.core.words import quoted

Reader = Callable[[str, "Facts"], Any]
Caption = tuple[str, Mapping[str, str]]
"""The pattern of a sentence under a printed board, and the facts that it gives away."""

TO_MOVE = r"(?P<turn>[xo]) to (?:move|play)"
_SETTING = re.compile(r"(?<!\w)(\w{1,20}) ?= ?['\"]?([\w.-]+)['\"]?")
RESULTS = {
    **dict.fromkeys(("x wins", "x won", "1-0"), "X wins"),
    **dict.fromkeys(("o wins", "o won", "0-1"), "O wins"),
    **dict.fromkeys(("draw", "drawn", "1/2-1/2", "½-½"), "draw"),
    **dict.fromkeys(("unfinished", "*"), "unfinished"),
}


class Notation(ABC):
    """One game's part in records and in the reader."""

    name: str
    """As a record's Game tag has it."""
    spelling: str
    """A pattern for the name in lower-case text."""
    settings: ClassVar[Mapping[str, Callable[[str], str]]] = {}
    """Each gives the one spelling of its value, or raises a ValueError."""
    captions: ClassVar[Sequence[Caption]] = ()
    is_square: ClassVar = True
    move_pattern: ClassVar = r"[a-z][0-9]{1,2}"
    move_example: ClassVar = "a column and a row, such as e5"

    def rules(self, position: Any) -> str:
        """The settings of a position's game, as a record's Rules tag has them."""
        return "default"

    @abstractmethod
    def start(self, rows: Sequence[str] | None, facts: "Facts", line: int) -> Any:
        """The position with these marks under the stated settings; with none, the empty board."""

    def reader_for(self, text: str, is_named: bool) -> Reader | None:
        """What reads this line, if it is a whole position in a form of the game's own."""
        return None


class Facts:
    """Named facts, each with the line that stated it. A contradiction is an error."""

    def __init__(self, notations: Sequence[Notation]) -> None:
        self.notations = {each.name.lower(): each for each in notations}
        self.settings = {n: check for each in notations for n, check in each.settings.items()}
        self._stated: dict[str, tuple[str, int]] = {}
        self._games = list(self.notations)
        """Those that fit all that has been stated."""

    def get(self, name: str, default: str = "") -> str:
        return self._stated[name][0] if name in self._stated else default

    def line(self, name: str) -> int:
        return self._stated[name][1]

    def state(self, name: str, value: str, line: int) -> None:
        with blaming(line):
            value = self._checked(name, value)
        if name == "game" and value in self._games:
            if self.get("game") != value:
                self._stated["game"] = value, line
            self._games = [value]
        known, known_line = self._stated.setdefault(name, (value, line))
        if known != value:
            where = "it also says" if known_line == line else f"line {known_line} says"
            cause = f"this makes the {name} {quoted(value)}, but {where} {quoted(known)}"
            raise ParseError(cause, line)
        if name in self.settings:
            # A setting implies a game that has it: the first such, until one is named.
            owners = [game for game, each in self.notations.items() if name in each.settings]
            possible = [game for game in self._games if game in owners]
            self.state("game", (possible or owners)[0], line)
            self._games = possible

    def state_all(self, stated: list[tuple[str, str]], line: int) -> None:
        for name, value in stated:
            self.state(name, value, line)

    def take_caption(self, text: str, line: int) -> bool:
        """Note what a sentence such as "X to move in the centre board" says, if it is one."""
        text = text.rstrip(".!")
        if text in RESULTS:
            self.state("result", text, line)
            return True
        captions = (caption for each in self.notations.values() for caption in each.captions)
        for pattern, implied in [(TO_MOVE, {}), *captions]:
            if found := re.fullmatch(pattern, text):
                said = {**found.groupdict(), **implied}
                if winner := said.pop("winner", None):
                    said["result"] = f"{winner} wins"
                for name, value in said.items():
                    self.state(name, value, line)
                return True
        return False

    def split_statements(self, text: str) -> tuple[list[tuple[str, str]], str]:
        """The game, size and settings on a line like "classic 4x4 in_a_row=3", and the rest."""
        stated = _SETTING.findall(text)
        if stated:
            text = _SETTING.sub("", text).strip(" ,;")
        for game, each in self.notations.items():
            size = r"(?: (?P<size>\d{1,3})[x×](?P=size))?"
            if found := re.match(rf"(?:{each.spelling}){size}(?:$|[ :,;]+|(?=\[))", text):
                sized = [("size", found["size"])] if found["size"] else []
                return [("game", game), *sized, *stated], text[found.end() :]
        return stated, text

    def _checked(self, name: str, value: str) -> str:
        if name in self.settings:
            return self.settings[name](value)
        if name == "subclass":
            raise ValueError("this position is of a subclass with its own rules, which text lacks")
        if name not in ("game", "turn", "result"):
            raise ValueError(
                f"{quoted(name)} is not a setting; they are {', '.join(self.settings)}"
            )
        if name == "result" and value not in RESULTS:
            raise ValueError(f"{quoted(value)} is not a result: X wins, O wins, draw or unfinished")
        return RESULTS[value] if name == "result" else value.upper() if name == "turn" else value


def whole_setting(name: str, value: str) -> str:
    if not re.fullmatch(r"[0-9]{1,4}", value):
        raise ValueError(f"{name} must be a whole number, not {quoted(value)}")
    return str(int(value))


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Report what the rules refuse as a fault of this line."""
    try:
        yield
    except ParseError:
        raise
    except ValueError as error:
        raise ParseError(str(error), line) from None
