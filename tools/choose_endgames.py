"""Choose the Ultimate endgames that `nf.check(player, "ultimate")` uses.

    python tools/choose_endgames.py > src/ninefold/classroom/checking/endgames.txt

They come from seeded random games. Each has a wrong move and is small enough for plain minimax.
Most random endgames are won at once, so there is a quota for each depth.
"""

import random

from ninefold import Ultimate
from ninefold.classroom.solver import Solved, Solver

QUOTAS = {1: 10, 2: 20, 3: 40, 4: 40, 5: 40, 6: 30, 7: 20}
MAX_NODES = 2_000


def open_cells(position: Ultimate) -> int:
    cells, boards = position.cells, position.boards
    return sum(cells[move] == "." and boards[move // 9] == "." for move in range(81))


def depth_needed(case: Solved) -> int:
    """How far a search must look to avoid every wrong move; 0 if there is none."""
    wrong = [score for score in case.scores.values() if score.sign < case.best.sign]
    return max((min(f.plies for f in (score, case.best) if f.sign) for score in wrong), default=0)


def main() -> None:
    chance, wanted = random.Random(9), dict(QUOTAS)
    while any(wanted.values()):
        position = Ultimate()
        line = [position]
        while position.outcome is None:
            position = position.play(chance.choice(position.moves))
            line.append(position)
        solver = Solver()
        endgames = [solver.solve(late) for late in line[-9:-1] if open_cells(late) <= 9]
        for case in endgames:
            if case.nodes <= MAX_NODES and wanted.get(depth_needed(case)):
                wanted[depth_needed(case)] -= 1
                print(case.position.text)
                break


if __name__ == "__main__":
    main()
