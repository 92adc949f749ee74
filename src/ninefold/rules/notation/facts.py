"""What a text says about its game, wherever it says it: in tags, settings or a caption."""

import re

from ninefold.rules.classic import Classic
from ninefold.rules.notation.source import ParseError, blaming, quoted
from ninefold.rules.ultimate import BOARD_NAMES, Ultimate

_SETTING = re.compile(r"(?<!\w)(\w{1,20}) ?= ?['\"]?([\w.-]+)['\"]?")
_GAME = re.compile(
    r"(?P<game>ultimate|classic|tree)(?: (?P<size>\d{1,3})[x×](?P=size))?(?:$|[ :,;]+|(?=\[))"
)
SETTINGS = {
    **dict.fromkeys(("size", "in_a_row"), "classic"),
    **dict.fromkeys(("forced", "tiebreak", "drawn_board"), "ultimate"),
    "at": "tree",
}
"""Each setting, and the game that has it."""
_RESULTS = {
    **dict.fromkeys(("x wins", "x won", "1-0"), "X wins"),
    **dict.fromkeys(("o wins", "o won", "0-1"), "O wins"),
    **dict.fromkeys(("draw", "drawn", "1/2-1/2", "½-½"), "draw"),
    **dict.fromkeys(("unfinished", "*"), "unfinished"),
}

# The sentences under a printed board, and the settings that each gives away.
_TO_MOVE = r"(?P<turn>[xo]) to (?:move|play)"
_CAPTIONS: tuple[tuple[str, dict[str, str]], ...] = (
    (_TO_MOVE, {}),
    (_TO_MOVE + r" in (?:the )?(?P<forced>[a-z]+(?:[- ](?:left|right))?)(?: open)? board", {}),
    (r"(?P<in_a_row>\d+) in a row(?: wins)?", {}),
    (r"(?P<winner>[xo]) has (?P<in_a_row>\d+) in a row", {}),
    (r"(?P<winner>[xo]) has three boards in a line", {}),
    (
        r"(?P<winner>[xo]) has three boards in a line, counting a drawn board",
        {"drawn_board": "both"},
    ),
    (r"nobody has a line, and (?P<winner>[xo]) has more boards, \d to \d", {}),
    (r"nobody has a line, and the boards are level at \d each", {"result": "draw"}),
    (r"the board is full and nobody has a line", {"result": "draw"}),
    (r"every board is closed and nobody has a line", {"result": "draw", "tiebreak": "draw"}),
    (r"a drawn board completed a line for both players", {"result": "draw", "drawn_board": "both"}),
)


class Facts:
    """Named facts, each with the line that stated it. A contradiction is an error."""

    def __init__(self) -> None:
        self._stated: dict[str, tuple[str, int]] = {}

    def get(self, name: str, default: str = "") -> str:
        return self._stated[name][0] if name in self._stated else default

    def line(self, name: str) -> int:
        return self._stated[name][1]

    def state(self, name: str, value: str, line: int) -> None:
        with blaming(line):
            value = _checked(name, value)
        known, known_line = self._stated.setdefault(name, (value, line))
        if known != value:
            where = "it also says" if known_line == line else f"line {known_line} says"
            raise ParseError(
                f"this makes the {name} {quoted(value)}, but {where} {quoted(known)}", line
            )
        if name in SETTINGS:
            self.state("game", SETTINGS[name], line)

    def state_all(self, stated: list[tuple[str, str]], line: int) -> None:
        for name, value in stated:
            self.state(name, value, line)

    def take_caption(self, text: str, line: int) -> bool:
        """Note what a sentence such as "X to move in the top board" says, if it is one."""
        text = text.rstrip(".!")
        if text in _RESULTS:
            self.state("result", text, line)
            return True
        for pattern, implied in _CAPTIONS:
            if found := re.fullmatch(pattern, text):
                said = found.groupdict() | implied
                if winner := said.pop("winner", None):
                    said["result"] = f"{winner} wins"
                for name, value in said.items():
                    self.state(name, value, line)
                return True
        return False

    @property
    def ultimate_rules(self) -> tuple[str, str]:
        return self.get("tiebreak", "count"), self.get("drawn_board", "dead")


def split_statements(text: str) -> tuple[list[tuple[str, str]], str]:
    """The game, size and settings on a line like "classic 4x4 in_a_row=3", and what is left."""
    stated = _SETTING.findall(text)
    if stated:
        text = _SETTING.sub("", text).strip(" ,;")
    if found := _GAME.match(text):
        named = [(name, value) for name, value in found.groupdict().items() if value]
        return named + stated, text[found.end() :]
    return stated, text


def is_result(word: str) -> bool:
    return word in _RESULTS


def _checked(name: str, value: str) -> str:
    """The one spelling of a fact's value. ValueError says what is wrong with it."""
    if name not in (*SETTINGS, "game", "turn", "result"):
        raise ValueError(f"{quoted(name)} is not a setting; they are {', '.join(SETTINGS)}")
    if name in ("size", "in_a_row"):
        if not re.fullmatch(r"[0-9]{1,4}", value):
            raise ValueError(f"{name} must be a whole number, not {quoted(value)}")
        if name == "size":
            Classic(int(value))
        return str(int(value))
    if name in ("tiebreak", "drawn_board"):
        Ultimate(**{name: value[:40]})
    elif name == "forced":
        return _board_name(value)
    elif name == "turn":
        return value.upper()
    elif name == "result":
        if value not in _RESULTS:
            raise ValueError(f"{quoted(value)} is not a result: X wins, O wins, draw or unfinished")
        return _RESULTS[value]
    return value


def _board_name(value: str) -> str:
    spellings = {"center": "centre", "none": "any", "free": "any"}
    spellings |= {str(board): name for board, name in enumerate(BOARD_NAMES)}
    name = spellings.get(value, value.replace(" ", "-"))
    if name not in (*BOARD_NAMES, "any"):
        raise ValueError(f"{quoted(value)} is not a board: use {', '.join(BOARD_NAMES)} or any")
    return name
