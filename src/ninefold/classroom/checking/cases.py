"""The positions on which a player is checked."""

import reprlib
from collections.abc import Hashable, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from ninefold.classroom.solver import Solved, Solver, three_by_three
from ninefold.core.arguments import require_position
from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.game.reader.text import parse


def cases_for(positions: str | Iterable[Any]) -> tuple[Solved, ...]:
    """The longest games first, as in play. The other way round, a cache that holds bounds is
    filled with exact values before it can go wrong."""
    if isinstance(positions, Iterable) and not isinstance(positions, str):
        cases = _solve_all(positions)
    elif positions == "classic":
        cases = [case for case in three_by_three().values() if case.after]
    elif positions == "ultimate":
        cases = _endgames()
    else:
        raise ValueError(
            'positions must be "classic", "ultimate" or a list of positions, '
            f"not {reprlib.repr(positions)}"
        )
    return tuple(sorted(cases, key=lambda case: (-case.height, -len(case.after))))


@cache
def _endgames() -> list[Solved]:
    lines = (files(__package__) / "endgames.txt").read_text(encoding="utf-8").splitlines()
    return _solve_all(map(parse, lines))


def _solve_all(positions: Iterable[Any]) -> list[Solved]:
    solver, cases = Solver(), {}
    for given in positions:
        require_position(given)
        position: Position = given
        if rulebook(position).is_abstract:
            raise TypeError("check needs a game that is won, drawn or lost; try nf.trace on a Tree")
        if not isinstance(position, Hashable):
            raise TypeError(f"make {type(position).__name__} hashable, say as a frozen dataclass")
        if position.outcome is not None:
            raise ValueError(f"the game is already over in {position!r}")
        try:
            cases[position] = solver.solve(position)
        except RecursionError:
            raise ValueError(f"games from {position!r} go on too long to solve") from None
    if not cases:
        raise ValueError("positions is empty, so any player would pass")
    return list(cases.values())
