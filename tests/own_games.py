"""Games as a teacher might write them, each awkward in its own way."""

from dataclasses import dataclass

import ninefold as nf

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


@dataclass(frozen=True)
class Reversi:
    """Pieces start on the board, a move flips others, a side may pass, and White moves first."""

    rows: tuple = ("......", "..XO..", "..OX..", "......")
    turn: str = "White"

    @property
    def mark(self):
        return "O" if self.turn == "White" else "X"

    def flips(self, row, column):
        found = []
        for down, right in DIRECTIONS:
            run, (r, c) = [], (row + down, column + right)
            while 0 <= r < len(self.rows) and 0 <= c < len(self.rows[0]) and self.rows[r][c] != ".":
                if self.rows[r][c] == self.mark:
                    found += run
                    break
                run.append((r, c))
                r, c = r + down, c + right
        return found

    @property
    def places(self):
        cells = [(r, c) for r, row in enumerate(self.rows) for c, m in enumerate(row) if m == "."]
        return [cell for cell in cells if self.flips(*cell)]

    @property
    def moves(self):
        return self.places or ["pass"]

    @property
    def outcome(self):
        if self.places or self.play("pass").places:
            return None
        black, white = (sum(row.count(mark) for row in self.rows) for mark in "XO")
        winner = "Black" if black > white else "White" if white > black else None
        return nf.Outcome(winner, f"the count is {black} to {white}")

    def play(self, move):
        rows = [list(row) for row in self.rows]
        for row, column in [] if move == "pass" else [move, *self.flips(*move)]:
            rows[row][column] = self.mark
        return Reversi(tuple(map("".join, rows)), "Black" if self.turn == "White" else "White")

    def name(self, move):
        return move if move == "pass" else f"{'abcdefgh'[move[1]]}{len(self.rows) - move[0]}"

    def diagram(self):
        return nf.Grid(self.rows, {move: move for move in self.places})


MUST_PASS = Reversi(("XO....", "......"), "White")
"""White has no move; Black then takes c2 and has every piece."""


class Strip:
    """Cannot be hashed or compared. Taking an end cell earns another move; more cells win."""

    __hash__ = None

    def __init__(self, cells=".....", turn="X"):
        self.cells, self.turn = cells, turn
        self.moves = [index for index, mark in enumerate(cells) if mark == "."]
        winner = max("XO", key=cells.count)
        self.outcome = None if self.moves else nf.Outcome(winner)

    def play(self, move):
        again = move in (0, len(self.cells) - 1)
        cells = self.cells[:move] + self.turn + self.cells[move + 1 :]
        return Strip(cells, self.turn if again else "XO".replace(self.turn, ""))

    def diagram(self):
        return nf.Grid([self.cells], {move: (0, move) for move in self.moves})


@dataclass(frozen=True)
class Wild:
    """Either mark may go in a cell, so two moves share each. Completing a row of one mark wins."""

    cells: str = "..."
    turn: int = 1

    @property
    def moves(self):
        return [(cell, mark) for cell in range(3) for mark in "XO" if self.cells[cell] == "."]

    @property
    def outcome(self):
        if self.cells in ("XXX", "OOO"):
            return nf.Outcome(3 - self.turn, line=((0, 0), (0, 1), (0, 2)))
        return None if "." in self.cells else nf.Outcome(None)

    def play(self, move):
        cell, mark = move
        return Wild(self.cells[:cell] + mark + self.cells[cell + 1 :], 3 - self.turn)

    def diagram(self):
        return nf.Grid([self.cells], {move: (0, move[0]) for move in self.moves})


@dataclass(frozen=True)
class Nim:
    """No diagram: only text, and names that would be markup."""

    stones: int = 7
    turn: str = "X"

    @property
    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    @property
    def outcome(self):
        return None if self.stones else nf.Outcome("XO".replace(self.turn, ""), "no stone is left")

    def play(self, move):
        return Nim(self.stones - move, "XO".replace(self.turn, ""))

    def name(self, move):
        return f'take <{move}> "{{'

    def __str__(self):
        return "●" * self.stones or "no stones"


class DrawnNim(Nim):
    def play(self, move):
        return DrawnNim(**vars(super().play(move)))

    def _repr_svg_(self):
        stones = (f'<circle cx="{20 + 30 * n}" cy="20" r="12"/>' for n in range(self.stones))
        return f'<svg width="240" height="40">{"".join(stones)}</svg>'


class NoCentre(nf.Classic):
    @property
    def moves(self):
        return tuple(move for move in super().moves if move != 4)

    @property
    def outcome(self):
        return super().outcome or (None if self.moves else nf.Outcome(None, "only b2 is left"))
