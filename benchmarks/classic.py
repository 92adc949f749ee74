"""The engine on Classic boards: proofs beside the plain search, and how it keeps to its time.

python benchmarks/classic.py
"""

import random
import time

import ninefold as nf


def timed(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def proofs():
    print("Solving the empty board:")
    for size, in_a_row in ((3, 3), (4, 3), (4, 4), (5, 4), (6, 4)):
        solved, seconds = timed(nf.solve, nf.Classic(size, in_a_row))
        print(
            f"  {size}×{size}, {in_a_row} in a row: {solved.score}, "
            f"{solved.nodes:,} nodes, {seconds * 1000:.1f} ms"
        )
    position = nf.Classic(4).play("b2", "c3", "a1", "d4", "c2")
    plain, plain_seconds = timed(nf.alphabeta, position, table=True)
    solved, seconds = timed(nf.solve, position)
    assert solved.score == plain.score
    print(f"  4×4 after five moves: {plain_seconds / seconds:,.0f}× as fast as the plain search")


def slowest_four_by_four_move():
    chance, computer, slowest = random.Random(0), nf.Computer(8, seed=0), 0.0
    for _ in range(20):
        position, side = nf.Classic(4), chance.choice("XO")
        while not position.outcome:
            player = computer if position.turn == side else lambda p: chance.choice(p.moves)
            move, seconds = timed(player, position)
            position, slowest = position.play(move), max(slowest, seconds)
    print(f"Level 8's slowest move in 20 games of 4×4: {slowest * 1000:.0f} ms")


def timekeeping(limit):
    engine, position, used, depths = nf.Engine(), nf.Classic(15, 5).play("h8", "i9"), [], []
    while not position.outcome and len(used) < 20:
        analysis, seconds = timed(engine.analyse, position, seconds=limit)
        position = position.play(analysis.move)
        used.append(seconds / limit)
        depths.append(analysis.depth)
    depth = sorted(depths)[len(depths) // 2]
    print(f"Gomoku at {limit} s a move: median depth {depth}, at most {max(used):.0%} of its time")


if __name__ == "__main__":
    nf.solve(nf.Classic(2))  # Compiling is not on the clock.
    proofs()
    slowest_four_by_four_move()
    timekeeping(0.1)
    timekeeping(1.0)
