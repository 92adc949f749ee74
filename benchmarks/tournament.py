"""What a tournament of 30 quick entrants costs, and how much of that is starting processes.

    python benchmarks/tournament.py [ultimate] [classic]

Shares are of processor time, the entrants' included, which Windows does not report. The peer is
the same games in a plain loop in this process, with no isolation and no clock.
"""

import os
import random
import sys
import time

import ninefold as nf
from ninefold.runtime.processes import Child

ENTRANTS = {f"entrant {number}": lambda p: random.choice(p.moves) for number in range(30)}
RUNS = {"ultimate": [(nf.Ultimate(), None)], "classic": [(nf.Classic(), None), (nf.Classic(), 8)]}


def timed(function, *arguments, **options):
    """The result, the processor seconds and the wall-clock seconds."""
    used, began = sum(os.times()[:4]), time.perf_counter()
    result = function(*arguments, **options)
    return result, sum(os.times()[:4]) - used, time.perf_counter() - began


def plain_loop(start, games):
    for _ in range(games):
        position = start
        while position.outcome is None:
            position = position.play(random.choice(position.moves))


def start_processes(pairs):
    two, last_move = dict(list(ENTRANTS.items())[:2]), nf.parse("XOXXOOOX.")
    for _ in range(pairs):
        nf.tournament(two, last_move, games=2, workers=1, progress=False)


def main():
    started = []
    start_child = Child.__init__
    Child.__init__ = lambda *arguments: started.append(start_child(*arguments))
    start_processes(1)
    each = timed(start_processes, 10)[1] / 20
    print(f"one process costs {each * 1000:.0f} ms to start and end")
    for start, workers in (run for name in sys.argv[1:] or RUNS for run in RUNS[name]):
        started.clear()
        result, used, wall = timed(nf.tournament, ENTRANTS, start, workers=workers, progress=False)
        plain = timed(plain_loop, start, len(result.games))[1]
        print(
            f"{type(start).__name__}, {workers or 'default'} workers: {result.summary} in "
            f"{wall:.1f} s; {used:.1f} s of processor time, {used / plain:.0f} times a plain loop; "
            f"starting {len(started)} processes was {len(started) * each / used:.0%} of it"
        )


if __name__ == "__main__":
    main()
