"""Positions in which winning a small board loses the game."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from itertools import islice
from typing import overload

from ninefold.analysis.heatmap import Heatmap, heatmap
from ninefold.core.arguments import require_whole
from ninefold.core.words import counted
from ninefold.rules.ultimate import Ultimate
from ninefold.rules.ultimate.position import require_ultimate, takes_board
from ninefold.rules.ultimate.rulebook import UltimateRulebook
from ninefold.runtime.display import ShowsAsWidget
from ninefold.runtime.progress import progress_bar

_MOST_CELLS = 12
"""Few enough for a person to work out, and for the solver to take a moment."""
_PATIENCE = 3000
"""Games without a find, after which a start position is taken to hold no more."""


@dataclass(frozen=True, repr=False)
class Puzzle(ShowsAsWidget):
    """The side to move can win a small board, which loses. One other move wins."""

    _widget = "puzzle.PuzzleView"

    start: Ultimate
    moves: tuple[int, ...]
    """The game that leads from `start` to the puzzle."""

    @cached_property
    def position(self) -> Ultimate:
        return self.start.play(*self.moves)

    @cached_property
    def heatmap(self) -> Heatmap:
        """Every move's proven result."""
        return heatmap(self.position)

    @property
    def traps(self) -> tuple[int, ...]:
        """The moves that win a small board."""
        return tuple(move for move in self.position.moves if takes_board(self.position, move))

    @property
    def solution(self) -> int:
        """The one move that wins."""
        return int(self.heatmap.best[0])

    @property
    def plies(self) -> int:
        """How many marks the win takes against the longest defence."""
        return self.heatmap.score.plies or 0

    def _is_sound(self) -> bool:
        if not self.traps or len(self.position.moves) < len(self.traps) + 2:
            return False
        scores = self.heatmap.scores
        winners = sum(score.result == "win" for score in scores.values())
        return winners == 1 and all(scores[move].result == "loss" for move in self.traps)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.position.turn} to move and win in {self.plies}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


class Puzzles(ShowsAsWidget, Sequence[Puzzle]):
    """Some puzzles, to be played one after another."""

    _widget = "puzzle.PuzzleView"

    def __init__(self, puzzles: Iterable[Puzzle]) -> None:
        self._puzzles = tuple(puzzles)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> "Puzzles": ...
    def __getitem__(self, index: int | slice) -> "Puzzle | Puzzles":
        return Puzzles(self._puzzles[index]) if isinstance(index, slice) else self._puzzles[index]

    def __len__(self) -> int:
        return len(self._puzzles)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'puzzle')} in which winning a small board loses>"

    def _repr_svg_(self) -> str | None:
        return self[0]._repr_svg_() if self else None


def puzzles() -> Puzzles:
    """The set that comes with Ninefold, shortest first: the result of `find_puzzles(24)`."""
    start = Ultimate()
    lines = (files("ninefold.analysis") / "puzzles.txt").read_text(encoding="utf-8").splitlines()
    return Puzzles(Puzzle(start, tuple(map(start.number, line.split()))) for line in lines)


def find_puzzles(
    count: int = 3, seed: int = 0, start: Ultimate | None = None, *, progress: bool = True
) -> Puzzles:
    """Play random games from `start`, solving their endings, until `count` puzzles turn up.

    In each, every move that wins a small board is a proven loss, exactly one move is a proven
    win, and there is a third choice. They come shortest first; the same seed finds the same ones.
    """
    count = require_whole("count", count, least=1)
    start = Ultimate() if start is None else start
    require_ultimate(start, "start must be an Ultimate position, not a")
    search = _search(start, random.Random(seed))
    found: list[Puzzle] = []
    with progress_bar(count, "puzzles", shown=progress) as advance:
        for puzzle in islice(search, count):
            found.append(puzzle)
            advance()
    if len(found) < count:
        raise ValueError(
            f"{_PATIENCE:,} games in a row from this start held no new puzzle, "
            f"after {len(found)} had been found: ask for fewer, or start earlier"
        )
    return Puzzles(sorted(found, key=lambda puzzle: puzzle.plies))


def _search(start: Ultimate, chance: random.Random) -> Iterator[Puzzle]:
    """At most one puzzle a game, so that no two are alike."""
    seen, games_without_a_find = set(), 0
    while games_without_a_find < _PATIENCE:
        games_without_a_find += 1
        position = start
        moves: list[int] = []
        while position.outcome is None:
            if UltimateRulebook(position).plies_left <= _MOST_CELLS and position not in seen:
                seen.add(position)
                if (puzzle := Puzzle(start, tuple(moves)))._is_sound():
                    games_without_a_find = 0
                    yield puzzle
                    break
            moves.append(chance.choice(position.moves))
            position = position.play(moves[-1])
