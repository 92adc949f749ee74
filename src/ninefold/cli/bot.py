"""`ninefold bot`: the computer on the other end of the CodinGame protocol."""

import reprlib
import sys
from collections.abc import Iterator

from ninefold.core.limits import Limits
from ninefold.engine import loading
from ninefold.game.history import Game
from ninefold.players.codingame import NO_MOVE, read_move, write_move
from ninefold.players.computer import Computer
from ninefold.players.levels import LEVELS
from ninefold.rules.ultimate import Ultimate
from ninefold.runtime.jobs import finish
from ninefold.search.scoring import score_moves


def run_bot(level: int, seconds: float, seed: int | None, wait: bool) -> int:
    computer = Computer(level, seed, seconds=seconds)
    position = Ultimate()
    if wait:
        computer.new_game(Game(position))
    elif LEVELS[level - 1].uses_engine:
        loading.warm_up(position)
    lines = filter(str.strip, sys.stdin)
    for line in lines:
        is_first_move = line.split() == NO_MOVE.split()
        if is_first_move or position.outcome is not None:
            position = Ultimate()
        if not is_first_move:
            position = position.play(read_move(line))
        if offered := _read_offer(lines, position):
            move, remark = _choose(computer, position, offered)
            print(f"{write_move(move)} {remark}".rstrip(), flush=True)
            position = position.play(move)
    return 0


def _read_offer(lines: Iterator[str], position: Ultimate) -> list[int]:
    """The moves that the referee allows, which our own rules must allow too."""
    count = next(lines, "").strip()
    if not count.isdecimal() or len(count) > 2:
        raise ValueError(f"expected the number of legal moves, not {reprlib.repr(count)}")
    offered = [read_move(next(lines, "")) for _ in range(int(count))]
    for move in offered:
        position.play(move)
    return offered


def _choose(computer: Computer, position: Ultimate, offered: list[int]) -> tuple[int, str]:
    """A move, and the text that may follow it."""
    if len(offered) == 1:
        return offered[0], ""
    decision = computer.think(position)
    if decision.move in offered:
        remark = decision.note or f"depth {decision.depth}, {decision.score}"
        return decision.move, remark.replace("−", "-")
    found = finish(score_moves(position, Limits(depth=2))).by_move
    return max(offered, key=lambda move: found[move].score.value), ""
