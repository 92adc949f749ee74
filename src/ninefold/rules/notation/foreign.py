"""Ultimate positions in three other programs' notations: FEN, ultimattt and uttt.ai."""

import re
from collections.abc import Callable

from ninefold.rules.notation.boards import in_move_order, ultimate_from
from ninefold.rules.notation.facts import Facts
from ninefold.rules.notation.source import quoted
from ninefold.rules.position import opponent
from ninefold.rules.ultimate import BOARD_NAMES, Ultimate

Reader = Callable[[str, Facts], Ultimate]

_FROM_DIGITS = str.maketrans("0123", ".XOD")
_TO_DIGITS = str.maketrans(".XOD", "0123")
_STATES = {".": "open", "X": "won by X", "O": "won by O", "D": "drawn"}


def notate(position: Ultimate, notation: str) -> str:
    """Write an Ultimate position as "fen", "ultimattt" or "utttai". `parse` reads all three.

    None of them has room for the rule options.

    >>> notate(Ultimate().play("a4"), "fen")
    '9/9/9/9/9/x8/9/9/9 O 0 a4'
    """
    writers = {"fen": _write_fen, "ultimattt": _write_ultimattt, "utttai": _write_utttai}
    writer = writers.get(str(notation).lower().replace(".", ""))
    if writer is None:
        raise ValueError(f"notation must be 'fen', 'ultimattt' or 'utttai', not {notation!r}")
    if not isinstance(position, Ultimate):
        kind = type(position).__name__
        raise TypeError(f"{notation} describes Ultimate positions, not a {kind}; use its .text")
    return writer(position)


def reader_for(text: str) -> Reader | None:
    """The reader of the notation that this lower-case line looks like, if any."""
    if re.match(r"[xo] ?; ?[xo.#@]{9} ?;", text):
        return _read_ultimattt
    if re.fullmatch(r"[0-9]{40,}", text):
        return _read_utttai
    first = text.partition(" ")[0]
    if re.fullmatch(r"[xo0-9/]+", first) and first.count("/") > 3 and first.strip("xo/"):
        return _read_fen
    return None


def _read_fen(text: str, facts: Facts) -> Ultimate:
    fields = text.split()
    if len(fields) != 4:
        raise ValueError("a FEN has four parts: the rows, the side, a number and the last move")
    grid, side, _, last = fields
    rows = [re.sub(r"\d", lambda run: "." * int(run[0]), row[:20]) for row in grid.split("/")]
    if len(rows) != 9:
        raise ValueError(f"a FEN has 9 rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != 9:
            raise ValueError(f"row {number} of the FEN has {len(row)} cells, not 9")
    cells = in_move_order(rows).upper()
    move = None if last in ("0000", "-") else Ultimate().number(last)
    _check_side(Ultimate._from_cells(cells, None), side)
    if move is not None and cells[move] != (mover := opponent(side.upper())):
        raise ValueError(f"the last move is given as {last}, but {mover} has no mark there")
    position = ultimate_from(cells, None if move is None else move % 9, facts.ultimate_rules)
    position._last = move
    return position


def _write_fen(position: Ultimate) -> str:
    grid = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(position._rows()).lower())
    last = position.last_move
    if last is None and position.forced is not None:
        # Any mark that sends to the forced board describes the same position.
        marks = position.cells[position.forced :: 9]
        last = 9 * marks.index(opponent(position.turn)) + position.forced
    return f"{grid} {position.turn} 0 {'0000' if last is None else position.name(last)}"


def _read_ultimattt(text: str, facts: Facts) -> Ultimate:
    side, big, small = text.upper().replace(" ", "").split(";", 2)
    if not re.fullmatch(r"[XO.]{9}(/[XO.]{9}){8}", small):
        raise ValueError("ultimattt notation ends with nine boards of nine cells, split by /")
    if big.count("@") > 1:
        raise ValueError("the big board marks more than one board with @")
    forced = big.index("@") if "@" in big else None
    position = ultimate_from(small.replace("/", ""), forced, facts.ultimate_rules)
    _check_side(position, side)
    _check_boards(position, big.replace("@", ".").replace("#", "D"))
    return position


def _write_ultimattt(position: Ultimate) -> str:
    states = position.boards.replace("D", "#")
    big = "".join("@" if board == position.forced else states[board] for board in range(9))
    small = "/".join(position.cells[start : start + 9] for start in range(0, 81, 9))
    return f"{position.turn};{big};{small}"


def _read_utttai(text: str, facts: Facts) -> Ultimate:
    if len(text) != 93:
        raise ValueError(f"uttt.ai notation has 93 digits, not {len(text)}")
    allowed = ["012"] * 81 + ["0123"] * 9 + ["12", "0123456789", "0123"]
    for place, (digit, digits) in enumerate(zip(text, allowed, strict=True), 1):
        if digit not in digits:
            raise ValueError(f"digit {place} is {digit}, but must be {digits[0]} to {digits[-1]}")
    marks = text.translate(_FROM_DIGITS)
    forced = None if text[91] == "9" else int(text[91])
    # The result gives away the rules when it is not what the default ones make of the marks.
    for tiebreak, drawn_board in (("count", "dead"), ("draw", "dead"), ("count", "both")):
        rules = facts.get("tiebreak", tiebreak), facts.get("drawn_board", drawn_board)
        position = ultimate_from(marks[:81], forced, rules)
        _check_side(position, marks[90])
        _check_boards(position, marks[81:90])
        if _result_mark(position) == marks[92]:
            return position
    raise ValueError(f"the last digit says the game is {_STATES[marks[92]]}, but it is not")


def _write_utttai(position: Ultimate) -> str:
    marks = (position.cells + position.boards + position.turn).translate(_TO_DIGITS)
    forced = 9 if position.forced is None else position.forced
    return f"{marks}{forced}{_result_mark(position).translate(_TO_DIGITS)}"


def _result_mark(position: Ultimate) -> str:
    return "." if position.outcome is None else position.outcome.winner or "D"


def _check_side(position: Ultimate, side: str) -> None:
    if side.upper() != position.turn:
        said = quoted(side.upper())
        raise ValueError(
            f"the side to move is given as {said}, but the marks make it {position.turn}"
        )


def _check_boards(position: Ultimate, claimed: str) -> None:
    for name, said, found in zip(BOARD_NAMES, claimed, position.boards, strict=True):
        if said != found:
            cause = f"the {name} board is given as {_STATES[said]}"
            raise ValueError(f"{cause}, but its marks make it {_STATES[found]}")
