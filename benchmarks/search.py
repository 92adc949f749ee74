"""The recorded search beside easyAI's unrecorded one, then its memory and its limit.

Run as `python benchmarks/search.py`. Times are of the processor, so other programs matter little.
"""

import time
import tracemalloc
from statistics import median

from easyAI import AI_Player, Negamax
from easyAI.games import TicTacToe

import ninefold as nf
from ninefold.core.errors import SearchTooLargeError

ROUNDS = 15


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def ours():
    return nf.alphabeta(nf.Classic()).move


def ours_with_bounds():
    """The first bound asked for settles those of all the nodes."""
    return nf.alphabeta(nf.Classic()).root.bound


def theirs():
    negamax = Negamax(9)
    return negamax(TicTacToe([AI_Player(negamax), AI_Player(negamax)]))


def too_large():
    try:
        nf.alphabeta(nf.Ultimate())
    except SearchTooLargeError:
        return
    raise AssertionError("the search should have reached its limit")


def main():
    rounds = [[seconds(work) for work in (theirs, ours, ours_with_bounds)] for _ in range(ROUNDS)]
    peer, *own = zip(*rounds, strict=True)
    print(f"easyAI Negamax(9) on the empty 3x3, unrecorded: {median(peer) * 1000:.0f} ms")
    for name, times in zip(("recorded", "recorded, with every bound"), own, strict=True):
        ratios = [slow / quick for slow, quick in zip(peer, times, strict=True)]
        print(
            f"alpha-beta, {name}: {median(times) * 1000:.0f} ms, {median(ratios):.2f} times as fast"
            f" (from {min(ratios):.2f} to {max(ratios):.2f})"
        )

    print(f"minimax on the empty 3x3: {seconds(lambda: nf.minimax(nf.Classic())):.1f} s")
    tracemalloc.start()
    search = nf.minimax(nf.Classic())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  {search.nodes:,} nodes in {peak / 1e6:.0f} MB at the peak")
    for recorded in (nf.alphabeta(nf.Classic()), search):
        start = time.process_time()
        size = len(recorded.to_html().encode())
        took = time.process_time() - start
        print(f"{recorded.nodes:,} nodes as HTML: {size / 1e6:.1f} MB in {took:.0f} s")
    print(f"Ultimate with no depth stops after {seconds(too_large):.1f} s")


if __name__ == "__main__":
    main()
