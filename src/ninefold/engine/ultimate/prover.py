"""The search that proves: every line to its end, with no estimate ever taken for a score.

It answers one question, "is the score at least this?". The network only orders the moves, and
nothing that the selective search concluded is believed. Asking for a win within so many plies
bounds the depth by itself.
"""

import numpy as np

from ninefold.engine import log
from ninefold.engine.jit import entry
from ninefold.engine.log import FIRST_TRY, PLY
from ninefold.engine.trace import abandoned, ended, is_watched, note, trace_in
from ninefold.engine.ultimate.board import play, soonest_win, wins_at_once
from ninefold.engine.ultimate.intrinsics import bit_length
from ninefold.engine.ultimate.network import evaluate, rank_moves, take_next
from ninefold.engine.ultimate.patterns import NEVER
from ninefold.engine.ultimate.records import INFINITE, PLAYING, WIN, Int, Record, Tables, Work
from ninefold.engine.ultimate.selective import note_order, out_of_time, promote
from ninefold.engine.ultimate.transpositions import (
    LOWER,
    NO_MOVE,
    UPPER,
    key_of,
    look_up,
    recall,
    remember,
    settles,
)


@entry(Int(Tables, Work, Int, Int), _nrt=False)
def prove(tables: Record, work: Record, ply: int, target: int) -> int:
    """A true bound on a frame's score: a lower one if it reaches `target`, else an upper one."""
    trace = trace_in(work.trace)
    if out_of_time(work):
        return ended(trace, log.HALTED, 0)
    frame = work.frames[np.uint8(ply)]
    nodes_before = work.nodes
    work.nodes += 1

    if frame.result != PLAYING:
        return ended(trace, log.OVER, frame.result * (WIN - ply))
    if ply > 0:
        if wins_at_once(frame):
            return ended(trace, log.WINS_NOW, WIN - ply - 1)
        if target > 0:
            plies = soonest_win(tables, frame, frame.mine, 1)
            ceiling = WIN - ply - plies if plies < NEVER else 0
            if ceiling < target:
                return ended(trace, log.TOO_FAR, ceiling)
        else:
            plies = soonest_win(tables, frame, frame.theirs, 0)
            floor = ply + plies - WIN if plies < NEVER else 0
            if floor >= target:
                return ended(trace, log.TOO_FAR, floor)

    guess_key = key_of(work, frame)
    key = guess_key ^ np.uint64(1)  # Proofs and guesses are kept under different keys.
    known, best_move = look_up(work, key), NO_MOVE
    if known.key == key:
        score, best_move = recall(known, ply), known.move
        if ply > 0 and settles(known, score, target - 1, target):
            return ended(trace, log.TABLE_HIT, score)
    else:
        known = look_up(work, guess_key)
        if known.key == guess_key:
            best_move = known.move

    evaluate(tables, frame)
    count = rank_moves(tables, frame, work.history[ply & 1])
    watched = is_watched(trace, ply, False)
    if watched:
        note_order(work, ply, count, best_move, False)
    if best_move != NO_MOVE:
        promote(frame, count, best_move)
    best = -INFINITE
    for tried in range(count):
        move = take_next(frame, tried, count) & 255
        play(tables, frame, move, work.frames[np.uint8(ply + 1)])
        reply = prove(tables, work, ply + 1, 1 - target)
        if watched:
            note(trace, ply + 1, move, FIRST_TRY, 0, 0, -target, 1 - target, reply, work.nodes)
        best = max(best, -reply)
        if out_of_time(work):
            return abandoned(trace, ply, watched, 0)
        if best >= target:
            frame.best_move = best_move = move
            break

    effort = PLY * bit_length(work.nodes - nodes_before)
    remember(work, key, ply, effort, best, LOWER if best >= target else UPPER, best_move)
    return ended(trace, log.SEARCHED, best)
