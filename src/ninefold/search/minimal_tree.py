"""The fewest nodes that can prove a position's value: the best that alpha-beta could ever do."""

import copy
import math
from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple

from ninefold.core.errors import too_many_nodes
from ninefold.core.position import Position
from ninefold.core.score import Bound
from ninefold.search.judge import Judge

MOST_WORK = 150_000


class _Proof(NamedTuple):
    size: float
    parts: tuple["_Proof", ...] = ()


_NO_PROOF = _Proof(math.inf)


def smallest_proof(root: Position, judge: Judge, value: float) -> tuple[int, ...]:
    """The nodes at each depth of the smallest tree showing that `root` is worth `value`.

    On a uniform tree, the last of them is Knuth and Moore's count of leaves.
    It is empty if no such tree exists, as when the evaluation uses chance.
    """
    judge = copy.copy(judge)
    known: dict[object, _Proof] = {}
    hashable, work = isinstance(root, Hashable), 0

    def prove(position: Position, ply: int, claim: Bound) -> _Proof:
        nonlocal work
        key = (position, position.turn, ply, claim) if hashable else None
        if key in known:
            return known[key]
        work += 1
        if work > MOST_WORK:
            raise too_many_nodes(MOST_WORK)
        if judge.is_leaf(position, ply):
            leaf = judge.value(position, ply)
            holds = leaf == value or claim == ("lower" if leaf > value else "upper")
            return _Proof(1) if holds else _NO_PROOF
        children = [position.play(move) for move in judge.moves(position, ply)]
        proof = combine(children, ply + 1, claim, position.turn == judge.max_side)
        if hashable:
            known[key] = proof
        return proof

    def combine(children: list[Any], ply: int, claim: Bound, is_max: bool) -> _Proof:
        # One move shows what the mover can get; it takes every move to show that it gets no more.
        by_all: Bound = "upper" if is_max else "lower"
        parts: list[_Proof] = []
        if claim in (by_all, "exact"):
            for child in children:
                parts.append(prove(child, ply, by_all))
                if parts[-1] is _NO_PROOF:
                    return _NO_PROOF
        if claim != by_all:
            options = []
            for child in children:
                options.append(prove(child, ply, claim))
            saved = [part.size for part in parts] or [0] * len(options)
            best = min(range(len(options)), key=lambda place: options[place].size - saved[place])
            parts[best : best + 1] = [options[best]]
        size = 1 + sum(part.size for part in parts)
        return _NO_PROOF if size == math.inf else _Proof(size, tuple(parts))

    proof = None
    while proof is None:
        with judge.rescaling():
            proof = prove(root, 0, "exact")
    counts: Counter[int] = Counter()
    pending = [] if proof is _NO_PROOF else [(proof, 0)]
    while pending:
        proof, depth = pending.pop()
        counts[depth] += 1
        pending += [(part, depth + 1) for part in proof.parts]
    return tuple(counts[depth] for depth in range(len(counts)))
