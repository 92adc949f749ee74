"""Searches as students write them: several styles, each with switches that break it.

None shares code with the models by which mistakes are diagnosed.
"""

import functools
import math
import random
from dataclasses import dataclass

import ninefold as nf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
INF = math.inf


def textbook(bug=None, limit=None):
    """MAX and MIN as two functions, with X as MAX, wins worth 1, and alpha-beta."""

    def utility(p):
        if p.outcome.winner == "X":
            return 1
        if p.outcome.winner == "O" or bug == "draw is O's":
            return -1
        return 0

    def max_value(p, alpha, beta, depth):
        if p.outcome:
            return utility(p)
        if depth == limit:
            return 0
        v = -INF
        for move in p.moves:
            v = max(v, min_value(p.play(move), alpha, beta, depth + 1))
            if v >= (alpha if bug == "cuts on alpha" else beta):
                return v
            alpha = max(alpha, v)
        return v

    def min_value(p, alpha, beta, depth):
        if p.outcome:
            return utility(p)
        if depth == limit:
            return 0
        v = INF
        for move in p.moves:
            v = min(v, max_value(p.play(move), alpha, beta, depth + 1))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    def player(p):
        below = min_value if (p.turn == "X") != (bug == "same side twice") else max_value
        pick = max if p.turn == "X" or bug == "always maximises" else min
        return pick(p.moves, key=lambda move: below(p.play(move), -INF, INF, 1))

    return player


def negamax(bug=None, cache=None, hard=False, limit=None, order=list):
    """One function that returns the value and the move, with quick wins preferred."""
    kept = {}

    def search(p, depth, alpha, beta, table):
        if p.outcome:
            if p.outcome.winner is None:
                return (-5 if bug == "draw is bad for the mover" else 0), None
            score = 20 + depth if bug == "adds depth" else 20 - depth
            return (score if p.outcome.winner == p.turn or bug == "leaf sign" else -score), None
        if depth == limit:
            return (p.cells[4] == p.turn) - (p.cells[4] not in (".", p.turn)), None
        if cache and depth and p in table:
            return table[p], None
        best, choice, floor = (alpha if hard else -INF), None, alpha
        for move in order(p.moves):
            window = (-alpha, -beta) if bug == "window not swapped" else (-beta, -alpha)
            value = -search(p.play(move), depth + 1, *window, table)[0]
            if value > best or (value == best and bug == "ties"):
                best, choice = (best if bug == "best never updated" and not depth else value), move
            alpha = max(alpha, best)
            if alpha >= beta and (depth or bug != "window not swapped"):
                best = beta if hard else best
                break
        if bug == "bounds" or floor < best < beta:
            table[p] = best
        return best, choice

    return lambda p: search(p, 0, -INF, INF, kept if cache == "kept" else {})[1]


def on_a_list(bug=None, limit=None, guess=False, lines=LINES):
    """Its own board, with marks made and unmade, and a flag for whose level it is."""

    def winner(board):
        for a, b, c in lines:
            if board[a] == board[b] == board[c] != ".":
                return board[a]
        return None

    def minimax(board, me, mine, depth, alpha, beta, memo):
        if bug == "full first" and "." not in board:
            return 0
        if won := winner(board):
            score = 10 if bug == "no distance" else 10 - depth
            return score if won == ("X" if bug == "scores for X" else me) else -score
        if "." not in board and bug != "no draw test":
            return 0
        if depth == limit:
            return guess * sum((board[c] == me) / 10 for c in (0, 2, 4, 4, 6, 8))
        if bug == "bounds" and tuple(board) in memo:
            return memo[tuple(board)]
        best = -1000 if mine else 1000
        for cell in range(9):
            if board[cell] == ".":
                board[cell] = me if mine else "XO".replace(me, "")
                value = minimax(board, me, not mine, depth + 1, alpha, beta, memo)
                board[cell] = "."
                if mine:
                    best = max(best, value)
                    alpha = max(alpha, best)
                else:
                    best = min(best, value)
                    beta = min(beta, best)
                if beta <= alpha:
                    break
        memo[tuple(board)] = best
        return best

    def player(p):
        board, memo, best, ties = list(p.cells), {}, -INF, []
        for cell in p.moves:
            board[cell] = p.turn
            alpha = best if bug == "random ties" else -INF
            value = minimax(board, p.turn, False, 1, alpha, INF, memo)
            board[cell] = "."
            if value > best:
                best, ties = value, []
            if value == best:
                ties.append(cell)
        return random.choice(ties) if bug == "random ties" else ties[0]

    return player


def memoised(bug=None, toss=False):
    """A few lines round functools.cache, with no pruning."""

    @functools.cache
    def value(p):
        if p.outcome:
            return -1 if p.outcome.winner or bug == "any end is a loss" else 0
        moves = p.moves[:-1] if bug == "skips a move" and len(p.moves) > 1 else p.moves
        values = [value(p.play(move)) * (1 if bug == "no minus" else -1) for move in moves]
        return sum(values) / len(values) if bug == "averages" else max(values)

    def player(p):
        scores = {move: value(p.play(move)) for move in p.moves}
        best = (max if bug == "root sign" else min)(scores.values())
        ties = [move for move in p.moves if scores[move] == best]
        return random.choice(ties) if toss else ties[-1]

    player.value = value
    return player


class Agent:
    """An object that scores for itself, keeps a table between moves, and answers with a name."""

    def __init__(self, bug=None, prunes=True):
        self.bug, self.prunes, self.table = bug, prunes, {}

    def key(self, p):
        if self.bug == "key is the empty cells":
            return p.moves, self.me
        return p.cells if self.bug == "key forgets the side" else (p.text, self.me)

    def value(self, p, lo, hi):
        if p.outcome:
            return {self.me: 1, None: 0}.get(p.outcome.winner, -1) * (1 + p.cells.count("."))
        known, kind = self.table.get(self.key(p), (None, None))
        if kind == "=" or (kind == ">" and known >= hi) or (kind == "<" and known <= lo):
            return known
        a, b, values = lo, hi, []
        for move in sorted(p.moves, key=lambda move: move % 2):
            values.append(self.value(p.play(move), a, b))
            if self.prunes:
                a, b = (max(a, values[-1]), b) if p.turn == self.me else (a, min(b, values[-1]))
            if a >= b:
                break
        best = max(values) if p.turn == self.me else min(values)
        kind = "<" if best <= lo else ">" if best >= hi else "="
        self.table[self.key(p)] = best, "=" if self.bug == "bounds" else kind
        return best

    def __call__(self, p):
        self.me = p.turn
        return p.name(max(p.moves, key=lambda move: self.value(p.play(move), -INF, INF)))


def by_rules(p):
    """Win, or block, or take the centre, a corner or a side."""
    cells = p.cells
    for side in (p.turn, "XO".replace(p.turn, "")):
        for line in LINES:
            if sorted(cells[cell] for cell in line) == [".", side, side]:
                return next(cell for cell in line if cells[cell] == ".")
    return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cells[cell] == ".")


def by_playouts(p):
    def playout(q):
        while not q.outcome:
            q = q.play(random.choice(q.moves))
        return {p.turn: 1, None: 0}.get(q.outcome.winner, -1)

    return max(p.moves, key=lambda move: sum(playout(p.play(move)) for _ in range(3)))


def careless(player, rate):
    return lambda p: random.choice(p.moves) if random.random() < rate else player(p)


@dataclass(frozen=True)
class Nim:
    """A teacher's own game: take one to three stones, and whoever takes the last wins."""

    stones: int
    turn: str = "X"

    @property
    def moves(self):
        return tuple(range(1, min(3, self.stones) + 1))

    @property
    def outcome(self):
        return None if self.stones else nf.Outcome("XO".replace(self.turn, ""))

    def play(self, move):
        return Nim(self.stones - move, "XO".replace(self.turn, ""))
