"""Games of the engine against itself, turned into positions to learn from."""

import numba
import numpy as np

from ninefold.engine.jit import leaf
from ninefold.engine.ultimate import records
from ninefold.engine.ultimate.board import play, survey, wins_at_once
from ninefold.engine.ultimate.network import evaluate, rank_moves
from ninefold.engine.ultimate.patterns import EMPTY
from ninefold.engine.ultimate.records import COUNTS_BOARDS, DECIDED, FREE, LOGIT, PLAYING
from ninefold.engine.ultimate.selective import iterate, out_of_time

SAMPLE = np.dtype(
    [("mine", "u2", 9), ("forced", "u1"), ("rules", "u1"), ("move", "u2"), ("value", "f4")],
    align=True,
)
"""A position, the move that the search chose, and the mover's expected share of the points."""

HINDSIGHT = 0.7
"""How much of a position's value comes from the rest of the game, not from its own search."""


@leaf
def set_up(tables, frame, rules):
    for board in range(9):
        frame.mine[board] = EMPTY
    frame.forced, frame.rules = FREE, rules
    survey(tables, frame)


@leaf
def advance(tables, work, move):
    play(tables, work.frames[0], move, work.frames[1])
    work.frames[0] = work.frames[1]


@leaf
def think(tables, work, nodes, limit):
    """Deepen until an iteration ends past `nodes`. The move is left in the root frame."""
    work.nodes, work.node_limit = 0, limit
    work.age += 1
    score = 0
    for plies in range(1, 60):
        found = iterate(tables, work, plies, score)
        if out_of_time(work):
            break
        score = found
        if work.nodes >= nodes or abs(score) > DECIDED:
            break
    return score


@leaf
def sample_move(tables, work, temperature):
    """A move drawn from the network's own preferences, flattened by a temperature."""
    frame = work.frames[0]
    evaluate(tables, frame)
    best, chosen = -np.inf, 0
    for index in range(rank_moves(tables, frame, work.history[0])):
        noisy = (frame.moves[index] >> 8) / (LOGIT * temperature) + np.random.gumbel(0.0, 1.0)
        if noisy > best:
            best, chosen = noisy, frame.moves[index] & 255
    return chosen


@numba.njit(nogil=True)
def fill(tables, work, samples, nodes, seed):
    """Play games until `samples` is nearly full. Returns how many were written."""
    np.random.seed(seed)
    frame = work.frames[0]
    strayed = np.zeros(81, np.bool_)
    count = 0
    while count + 81 <= len(samples):
        luck = np.random.random()
        rules = COUNTS_BOARDS if luck < 0.78 else 0 if luck < 0.94 else 2 if luck < 0.97 else 3
        set_up(tables, frame, rules)
        work.salt += np.uint64(0x9E3779B97F4A7C15)
        for _ in range(np.random.randint(1, 9)):
            advance(tables, work, sample_move(tables, work, 1.5 if seed + count & 1 else 20.0))

        start = count
        while frame.result == PLAYING and not wins_at_once(frame):
            score = think(tables, work, nodes, 8 * nodes)
            sample = samples[count]
            for board in range(9):
                sample.mine[board] = frame.mine[board]
            sample.forced, sample.rules, sample.move = frame.forced, frame.rules, frame.best_move
            sample.value = 1 / (1 + np.exp(-score / LOGIT))
            # Now and then a worse move is played, since a search mostly meets what follows those.
            move = frame.best_move
            if np.random.random() < 0.08:
                move = sample_move(tables, work, 2.0)
            strayed[count - start] = move != frame.best_move or abs(score) > DECIDED
            count += 1
            advance(tables, work, move)

        later = 1.0 if frame.result == PLAYING else (frame.result + 1) / 2
        for index in range(count - 1, start - 1, -1):
            sample = samples[index]
            if not strayed[index - start]:
                sample.value += HINDSIGHT * (1 - later - sample.value)
            later = sample.value
    return count


def play_games(tables, positions, nodes, seed):
    """About this many new samples, from searches of about `nodes` nodes a move."""
    work, table = records.allocate(records.WORK)[0], records.allocate(records.ENTRY, 1 << 14)
    work["table"], work["buckets"] = table.ctypes.data, len(table) // 2
    samples = np.zeros(positions, SAMPLE)
    return samples[: fill(tables, work, samples, nodes, seed)]
