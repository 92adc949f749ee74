"""Finding a game that leads to a position, since the protocol can only pass on moves."""

from collections.abc import Sequence

from ninefold.rules.ultimate import Ultimate
from ninefold.runtime.jobs import Work

_MOST_POSITIONS = 50_000


def moves_leading_to(target: Ultimate, known: Sequence[int]) -> Work[list[int] | None]:
    """Moves from the empty board to `target`, in the `known` order where that fits, or None."""
    marks, goal = target.cells, target.bitboards
    rank = {move: index for index, move in enumerate(known)}
    tried: set[Ultimate] = set()

    def extend(position: Ultimate) -> Work[list[int] | None]:
        if position.bitboards == goal:
            return [] if position.forced == target.forced else None
        if position in tried or len(tried) > _MOST_POSITIONS:
            return None
        yield
        tried.add(position)
        wanted = [move for move in position.moves if marks[move] == position.turn]
        for move in sorted(wanted, key=lambda move: rank.get(move, len(rank))):
            after = position.play(move)
            missing = (goal[0] | goal[1]) & ~(after.bitboards[0] | after.bitboards[1])
            # A board that closes can take no more marks.
            if after.boards[move // 9] != "." and missing >> 9 * (move // 9) & 0x1FF:
                continue
            if (rest := (yield from extend(after))) is not None:
                return [move, *rest]
        return None

    return (yield from extend(Ultimate(target.tiebreak, target.drawn_board)))
