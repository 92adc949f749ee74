"""Who plays whom from which opening, and the record of each game."""

import random
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any

from ninefold.classroom.solver import three_by_three
from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.game.history import Game

Opening = tuple[Any, ...]

BLOCK = 16
"""Entrants meet block by block, so that a large field needs few processes at a time."""


@dataclass(frozen=True)
class Played:
    """One finished game of a tournament."""

    number: int
    """Its place in the schedule, from 0. Games 2k and 2k + 1 share an opening, colours swapped."""
    x: str
    o: str
    winner: str | None
    """"X", "O", or None for a draw."""
    reason: str
    forfeit: str | None
    """How the loser forfeited: "exception", "timeout", "exit", "flood" or "illegal"."""
    moves: tuple[Any, ...] = field(repr=False)
    """Every move, the opening's included."""
    opening: Opening = field(repr=False)
    start: Position = field(repr=False)

    @property
    def result(self) -> str:
        """X's points and O's: "1-0", "0-1" or "½-½"."""
        return {"X": "1-0", "O": "0-1", None: "½-½"}[self.winner]

    @property
    def game(self) -> Game:
        """The game itself, to review, save or go on with."""
        game = Game(self.start, x=self.x, o=self.o)
        game.play(*self.moves)
        return game

    def points(self, name: str) -> float:
        """What this game gave one of its two entrants."""
        if self.winner is None:
            return 0.5
        return float(name == (self.x if self.winner == "X" else self.o))

    def _repr_svg_(self) -> str | None:
        return self.game._repr_svg_()


@dataclass(frozen=True)
class Fixture:
    """A game yet to be played."""

    number: int
    x: str
    o: str
    opening: Opening

    def played(
        self,
        start: Position,
        moves: Iterable[Any],
        winner: str | None,
        reason: str,
        forfeit: str | None = None,
    ) -> Played:
        line = tuple(moves)
        return Played(
            self.number, self.x, self.o, winner, reason, forfeit, line, self.opening, start
        )


def schedule(names: Sequence[str], openings: Sequence[Opening]) -> list[Fixture]:
    """Every two entrants play every opening twice, once with each colour."""
    # Within a block, pairings with one sum make a round, so an early stop leaves few idle.
    pairings = sorted(
        combinations(range(len(names)), 2),
        key=lambda two: (two[0] // BLOCK, two[1] // BLOCK, (sum(two) - 1) % BLOCK),
    )
    games = [
        (names[x], names[o], opening)
        for first, second in pairings
        for opening in openings
        for x, o in ((first, second), (second, first))
    ]
    return [Fixture(number, *game) for number, game in enumerate(games)]


class OrderOfPlay:
    """Shares fixtures among workers. An entrant needs a process for each game that it is playing
    at once, so each worker takes a whole pairing, of entrants who are free if it can."""

    def __init__(self, fixtures: Iterable[Fixture]) -> None:
        self._lock = threading.Lock()
        self._unclaimed: dict[frozenset[str], deque[Fixture]] = {}
        for fixture in fixtures:
            self._unclaimed.setdefault(frozenset((fixture.x, fixture.o)), deque()).append(fixture)
        self._claimed: dict[frozenset[str], deque[Fixture]] = {}

    def for_one_worker(self) -> Iterator[Fixture]:
        games: deque[Fixture] = deque()
        while True:
            with self._lock:
                games = games or self._claim()
                if not games:
                    return
                fixture = games.popleft()
            yield fixture

    def _claim(self) -> deque[Fixture]:
        self._claimed = {pair: games for pair, games in self._claimed.items() if games}
        if not self._unclaimed:
            return max(self._claimed.values(), key=len, default=deque())
        busy = frozenset().union(*self._claimed)
        pair = min(islice(self._unclaimed, 2 * BLOCK * BLOCK), key=lambda pair: len(pair & busy))
        self._claimed[pair] = self._unclaimed.pop(pair)
        return self._claimed[pair]


def random_openings(start: Position, count: int, plies: int, seed: int) -> list[Opening]:
    """Openings that leave the game unfinished, repeating only when there are too few."""
    chance = random.Random(seed)
    found: dict[Opening, None] = {}
    for _ in range(200 + 20 * count):
        found[_random_line(start, plies, chance)] = None
        if len(found) == count:
            break
    distinct = list(found)
    return [distinct[index % len(distinct)] for index in range(count)]


def _random_line(position: Position, plies: int, chance: random.Random) -> Opening:
    line = []
    for _ in range(plies):
        moves = [move for move in _fair_moves(position) if position.play(move).outcome is None]
        if not moves:
            break
        line.append(chance.choice(moves))
        position = position.play(line[-1])
    return tuple(line)


def _fair_moves(position: Position) -> Sequence[Any]:
    """On 3×3 most random openings are already lost, so keep to moves that spoil nothing."""
    book = rulebook(position)
    solved = book.is_tiny and book.fills_cells and three_by_three().get(position)
    return solved.right_moves() if solved else position.moves
