"""The transposition table: each bucket keeps its deepest entry and its newest."""

from typing import Any

import numpy as np

from ninefold.engine.jit import leaf
from ninefold.engine.ultimate.intrinsics import entry_at, prefetch_entry
from ninefold.engine.ultimate.records import DECIDED, Record

LOWER, UPPER = 1, 2
"""The bits of an entry's `bound`. An exact score is both bounds."""
NO_MOVE = 127

_MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, 3 + n * n, 2**64) for n in range(10)], np.uint64)


@leaf
def key_of(work: Record, frame: Record) -> np.uint64:
    """A position's hash. Its bucket starts loading, to be there when the network has run."""
    key = (frame.forced + np.uint64(1)) * _MULTIPLIERS[9]
    for board in range(9):
        key += frame.mine[board] * _MULTIPLIERS[board]
    # The salt leaves alone the high bits, which choose the bucket, so a search repeats exactly.
    key ^= work.salt
    prefetch_entry(work.table, _bucket(work, key))
    return key  # type: ignore[no-any-return]


@leaf
def _bucket(work: Record, key: np.uint64) -> Any:
    return np.uint64(2) * ((key >> np.uint64(32)) * work.buckets >> np.uint64(32))


@leaf
def look_up(work: Record, key: np.uint64) -> Record:
    """The position's entry if it has one; the caller compares keys to find out."""
    index = _bucket(work, key)
    return entry_at(work.table, index + np.uint64(entry_at(work.table, index).key != key))


@leaf
def recall(entry: Record, ply: int) -> int:
    """An entry's score. It holds a win's distance from its own position, not from the root."""
    score: int = entry.score
    return score - ply if score > DECIDED else score + ply if score < -DECIDED else score


@leaf
def settles(entry: Record, score: int, alpha: int, beta: int) -> bool:
    """Whether an entry's bound already answers the question that a window asks."""
    if entry.bound & LOWER and (score >= beta or entry.bound & UPPER):
        return True
    return bool(entry.bound & UPPER) and score <= alpha


@leaf
def remember(
    work: Record, key: np.uint64, ply: int, depth: int, score: int, bound: int, move: int
) -> None:
    index = _bucket(work, key)
    deep = entry_at(work.table, index)
    keep = deep.key != key and deep.age == work.age and deep.depth > depth
    entry = entry_at(work.table, index + np.uint64(keep))
    entry.key, entry.age, entry.depth = key, work.age, depth
    entry.score = score + ply if score > DECIDED else score - ply if score < -DECIDED else score
    entry.move, entry.bound = move, bound
