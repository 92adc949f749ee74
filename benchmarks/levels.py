"""Each level's strength, from a match against the level below it.

python benchmarks/levels.py [--games 100] [--seconds 0.1] [--levels 1 8] [--game ultimate]
"""

import argparse
import math
from itertools import pairwise

import ninefold as nf
from ninefold.players.levels import LEVELS

PATIENCE = 120
"""The seconds allowed for a move: so many that no level has to hurry."""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100, help="in each match")
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move at level 8")
    parser.add_argument("--levels", type=int, nargs=2, default=(1, 8), help="the first and last")
    parser.add_argument("--game", type=nf.parse, default="ultimate", help="or connect_four")
    options = parser.parse_args()
    levels = LEVELS[options.levels[0] - 1 : options.levels[1]]

    def computer(level):
        return nf.Computer(level.number, seconds=None if level.depth else options.seconds)

    print("| Level | Name | Won, drawn, lost | Points (95% interval) | Elo |")
    print("|---|---|---|---|---|")
    print(f"| {levels[0].number} | {levels[0].name} | | | 0 |", flush=True)
    rating, all_stronger = 0.0, True
    for weaker, stronger in pairwise(levels):
        players = {level.name: computer(level) for level in (weaker, stronger)}
        match = nf.tournament(
            players, options.game, games=options.games, seconds=PATIENCE, workers=1, progress=False
        )
        result = match.head_to_head(stronger.name, weaker.name)
        assert not result.forfeits, match.forfeits
        rating += result.elo
        low, high = result.interval
        all_stronger &= low > 0.5
        print(
            f"| {stronger.number} | {stronger.name} "
            f"| {result.wins}, {result.draws}, {result.losses} "
            f"| {result.share:.0%} ({low:.0%} to {high:.0%}) "
            f"| {round(rating, -1) if math.isfinite(rating) else rating:.0f} |",
            flush=True,
        )
    return not all_stronger


if __name__ == "__main__":
    raise SystemExit(main())
