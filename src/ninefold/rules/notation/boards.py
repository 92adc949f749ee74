"""From marks and stated facts to a position that the rules allow."""

import json
from collections import Counter
from itertools import accumulate

from ninefold.pictures.layout import layout_of
from ninefold.rules.classic import Classic
from ninefold.rules.notation.facts import Facts
from ninefold.rules.notation.source import ParseError, blaming, quoted
from ninefold.rules.position import opponent
from ninefold.rules.tree import MAX_DEPTH, Tree
from ninefold.rules.ultimate import BOARD_NAMES, Ultimate

_LARGEST_PLAIN_BOARD = 5
"""Up to this size a line must cross the board unless the text says otherwise."""


def board_from(rows: list[str], facts: Facts, line: int) -> Classic | Ultimate:
    """The position with these rows of marks. Nine rows are Ultimate unless said to be Classic."""
    if facts.get("game", "ultimate" if len(rows) == 9 else "classic") == "classic":
        facts.state("size", str(len(rows)), line)
        return classic_from("".join(rows), facts, line)
    if len(rows) != 9 or facts.get("game") == "tree":
        game = facts.get("game")
        cause = f"this board has {len(rows)} rows, but line {facts.line('game')} says {game!r}"
        raise ParseError(cause, line)
    cells = in_move_order(rows)
    with blaming(line):
        forced = facts.get("forced") or _deduce_forced(cells, facts)
        board = None if forced == "any" else BOARD_NAMES.index(forced)
        return ultimate_from(cells, board, facts.ultimate_rules)


def in_move_order(rows: list[str]) -> str:
    return "".join(rows[row][column] for row, column in layout_of(9, True).row_and_column)


def classic_from(cells: str | None, facts: Facts, line: int) -> Classic:
    """The Classic position of the stated size; with no cells, the empty board."""
    size = int(facts.get("size", "3"))
    if size > _LARGEST_PLAIN_BOARD and not facts.get("in_a_row"):
        cause = f"how many in a row win on this {size}×{size} board?"
        raise ParseError(f"{cause} Add a line such as in_a_row=5", line)
    in_a_row = int(facts.get("in_a_row", str(size)))
    with blaming(facts.line("in_a_row") if facts.get("in_a_row") else line):
        empty = Classic(size, in_a_row)
    with blaming(line):
        return empty if cells is None else Classic._from_cells(cells, size, in_a_row)


def ultimate_from(cells: str, forced: int | None, rules: tuple[str, str]) -> Ultimate:
    """The Ultimate position with these marks in move order, or a ValueError."""
    position = Ultimate._from_cells(cells, forced, *rules)
    mover = opponent(position.turn)
    if position.forced is not None and mover not in cells[position.forced :: 9]:
        raise ValueError(
            f"no mark of {mover}'s could have sent {position.turn} "
            f"to the {BOARD_NAMES[position.forced]} board"
        )
    return position


def _deduce_forced(cells: str, facts: Facts) -> str:
    """Which board is next, when the marks alone settle it."""
    free = Ultimate._from_cells(cells, None, *facts.ultimate_rules)
    open_boards = [board for board in range(9) if free.boards[board] == "."]
    mover = opponent(free.turn)
    sent = Counter(move % 9 for move, mark in enumerate(cells) if mark == mover)
    if free.outcome is not None or not sent:
        return "any"
    # Every move but the last was answered in the board that it sent to, if that is still open.
    answered = Counter(move // 9 for move, mark in enumerate(cells) if mark == free.turn)
    unanswered = [board for board in open_boards if sent[board] > answered[board]]
    possible = {BOARD_NAMES[b] if b in open_boards else "any" for b in unanswered or sent}
    if len(possible) > 1:
        example = min(possible - {"any"})
        raise ValueError(
            f"the marks do not show which board {free.turn} must play in; add a line such as "
            f"'{free.turn} to move in the {example} board' or '{free.turn} to move in any board'"
        )
    return possible.pop()


def tree_from(text: str, facts: Facts, line: int) -> Tree:
    """The Tree written as nested lists, at the node that the `at` setting names."""
    # Counted here, because how deep `json` will go differs between versions of Python.
    depths = accumulate((mark in "[{") - (mark in "]}") for mark in text)
    if any(depth > MAX_DEPTH for depth in depths):
        raise ParseError(f"the tree is nested more than {MAX_DEPTH} levels deep", line)
    try:
        branches = json.loads(text)
    except ValueError:
        cause = f"{quoted(text)} is not a tree of numbers, such as [[3, 12], [2, 4]]"
        raise ParseError(cause, line) from None
    with blaming(line):
        return Tree(branches).play(*(facts.get("at").split(".") if facts.get("at") else ()))
