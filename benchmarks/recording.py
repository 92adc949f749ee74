"""What it costs the engine to record itself, and what the means to do so cost when unused.

python benchmarks/recording.py [--against SRC] [--rounds N]

SRC is the `src` folder of a version that cannot record. Each figure is a ratio of processor times
taken in turns in this run: the best of the rounds for each position, summed.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from functools import partial

import ninefold as nf


def opening(start, plies, seed):
    dice, position = random.Random(seed), start
    for _ in range(plies):
        after = position.play(dice.choice(position.moves))
        position = position if after.outcome else after
    return position


ULTIMATE = [opening(nf.Ultimate(), plies, plies) for plies in range(0, 32, 4)]
ENDINGS = [opening(nf.Ultimate(), 42, seed) for seed in range(8)]
GOMOKU = [nf.Classic(15, 5).play("h8", reply) for reply in ("h9", "i9", "j8", "j10")]
SMALL = [opening(nf.Classic(5, 4), 2, seed) for seed in range(4)]
CASES = {
    "Ultimate, 200,000 nodes": ("analyse", ULTIMATE, {"nodes": 200_000}),
    "Ultimate, depth 6": ("analyse", ULTIMATE, {"depth": 6}),
    "Ultimate endings, proofs": ("analyse", ENDINGS, {"nodes": 200_000}),
    "Ultimate, every move, depth 8": ("score_moves", ULTIMATE, {"depth": 8}),
    "15×15, 50,000 nodes": ("analyse", GOMOKU, {"nodes": 50_000}),
    "15×15, every move, depth 3": ("score_moves", GOMOKU[:1], {"depth": 3}),
    "5×5, 100,000 nodes": ("analyse", SMALL, {"nodes": 100_000}),
    "3×3, solved": ("analyse", [nf.Classic(), nf.Classic().play("b2")], {"depth": 9}),
}


def recorded_scores(engine, position, **limits):
    # Imported here, since the version compared with has neither.
    from ninefold.core.limits import Limits
    from ninefold.runtime.jobs import finish

    return finish(engine.scoring(position, Limits(**limits, record=True))).by_move


def serve():
    """Time one search for each line that is read."""
    engine = nf.Engine(threads=1)
    for line in sys.stdin:
        case, index, record = map(int, line.split())
        method, positions, limits = list(CASES.values())[case]
        search = getattr(engine, method)
        if record:
            is_one = method == "analyse"
            search = partial(search, record=True) if is_one else partial(recorded_scores, engine)
        started = time.process_time()
        found = search(positions[index], **limits)
        spent = time.process_time() - started
        analyses = [found] if method == "analyse" else found.values()
        print(spent, sum(each.nodes for each in analyses), flush=True)


def worker(source=None):
    environment = os.environ | ({"PYTHONPATH": source} if source else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, __file__, "--serve"], env=environment, **pipes)


def best_times(runners, case, index, rounds):
    times, counts = [[] for _ in runners], set()
    for _ in range(rounds):
        for place in random.sample(range(len(runners)), len(runners)):
            process, record = runners[place]
            print(case, index, record, file=process.stdin, flush=True)
            spent, nodes = process.stdout.readline().split()
            times[place].append(float(spent))
            counts.add(nodes)
    assert len(counts) == 1, f"the searches differ: {counts} nodes"
    return [min(each) for each in times]


def compare(against, rounds):
    here = worker()
    runners = [(here, 0), (here, 1), *([(worker(against), 0)] if against else [])]
    print(f"{'':32}{'off, ms':>9}{'on / off':>10}{'off / other' * bool(against):>13}")
    for case, (name, (_, positions, _)) in enumerate(CASES.items()):
        rows = [best_times(runners, case, index, rounds) for index in range(len(positions))]
        off, on, *other = map(sum, zip(*rows, strict=True))
        versus = "".join(f"{off / each:13.3f}" for each in other)
        print(f"{name:32}{1000 * off / len(positions):9.2f}{on / off:10.3f}{versus}", flush=True)
    for process in {process for process, _ in runners}:
        process.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve()
    else:
        compare(options.against, options.rounds)
