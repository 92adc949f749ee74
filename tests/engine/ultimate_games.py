"""Positions for the tests of the Ultimate engine."""

import random

import ninefold as nf

RULES = [
    {"tiebreak": tiebreak, "drawn_board": drawn_board}
    for tiebreak in ("count", "draw")
    for drawn_board in ("dead", "both")
]
RULE_NAMES = ["-".join(rules.values()) for rules in RULES]


def random_game(seed, rules, slow=False):
    """Every position of a game. A `slow` one avoids winning boards, so that many are drawn."""
    dice = random.Random(seed)
    positions = [nf.Ultimate(**rules)]
    while (position := positions[-1]).outcome is None:
        choices = [position.play(dice.choice(position.moves)) for _ in range(3 if slow else 1)]
        positions.append(min(choices, key=_boards_won))
    return positions


def open_cells(position):
    cells, boards = position.cells, position.boards
    return sum(cell == "." and boards[move // 9] == "." for move, cell in enumerate(cells))


def endgames(rules, count, cells):
    """Unfinished positions with at most this many cells left to play in."""
    found = []
    for seed in range(100 * count):
        game = random_game(seed, rules, slow=seed % 2)[:-1]
        found += [position for position in game if open_cells(position) <= cells][:1]
        if len(found) == count:
            return found
    raise AssertionError("too few games lasted that long")


def _boards_won(position):
    return position.boards.count("X") + position.boards.count("O")
