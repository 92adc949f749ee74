"""What a tournament of 30 quick entrants costs, and how much of that is starting processes.

    python benchmarks/tournament.py

The peer is the same games in a plain loop in this process, with no isolation and no clock.
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor

import ninefold as nf
from ninefold.classroom.contest import seat

ENTRANTS = {f"entrant {number}": lambda p: random.choice(p.moves) for number in range(30)}


def timed(function, *arguments, **options):
    began = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - began


def plain_loop(start, games):
    for _ in range(games):
        position = start
        while position.outcome is None:
            position = position.play(random.choice(position.moves))


def seconds_a_process():
    """To start one, load an entrant into it and end it, one at a time."""
    pairs = [dict(list(ENTRANTS.items())[at : at + 2]) for at in range(0, 30, 2)]
    last_move = nf.parse("XOXXOOOX.")
    began = time.perf_counter()
    for pair in pairs:
        nf.tournament(pair, last_move, games=2, workers=1, progress=False)
    return (time.perf_counter() - began) / len(ENTRANTS)


def main():
    started = []
    start_seat = seat.Seat.__init__
    seat.Seat.__init__ = lambda self: started.append(start_seat(self))
    each = seconds_a_process()
    print(f"one process takes {each * 1000:.0f} ms to start and end")
    for start, workers in ((nf.Ultimate(), None), (nf.Classic(), None), (nf.Classic(), 8)):
        started.clear()
        result, seconds = timed(nf.tournament, ENTRANTS, start, workers=workers, progress=False)
        _, plain = timed(plain_loop, start, len(result.games))
        print(
            f"{type(start).__name__}, {workers or 'default'} workers: "
            f"{result.summary} in {seconds:.1f} s, "
            f"{seconds / plain:.0f} times a plain loop; {len(started)} processes, "
            f"at most {len(started) * each / seconds:.0%} of the time"
        )
    with ProcessPoolExecutor() as pool:
        result, seconds = timed(nf.tournament, ENTRANTS, executor=pool, progress=False)
    print(f"Ultimate through a ProcessPoolExecutor: {result.summary} in {seconds:.1f} s")


if __name__ == "__main__":
    main()
