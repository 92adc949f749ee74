"""The computer as a player."""

import math
import random
import reprlib
import threading
import warnings
from dataclasses import replace
from typing import Any

from ninefold import engine
from ninefold.game.choosing import choose, twins
from ninefold.game.decision import Decision, require_seconds, require_unfinished
from ninefold.game.history import Game
from ninefold.game.levels import LEVELS
from ninefold.game.plain import is_large, is_tiny, look_ahead
from ninefold.rules import Classic, Position, move_name
from ninefold.rules.position import optional_whole, whole_number
from ninefold.search import Cancelled, Score

_WARMING_UP = "The engine is still warming up, so the plain search chose this move."
_NO_NUMBA = "The engine needs Numba, which is missing, so the plain search chose this move."

_THINKING_SECONDS = 1.0
_SHARE_OF_CLOCK = 0.6
_STAND_IN_DEPTH = 4


class Computer:
    """A player for any game, from level 1, which a child can beat, to level 8.

    It draws lots between equally good moves. With a `seed`, the draw depends only on the seed
    and the position. `seconds` limits each move, and is how long level 8 thinks (by default, 1).

    >>> position = Classic().play("a3", "a1", "b3", "b1")
    >>> position.name(Computer(level=8)(position))
    'c3'
    """

    def __init__(
        self, level: int = 4, seed: int | None = None, *, seconds: float | None = None
    ) -> None:
        number = whole_number(level)
        if number is None or not 1 <= number <= len(LEVELS):
            shown = reprlib.repr(level)
            raise ValueError(f"level must be a whole number from 1 to {len(LEVELS)}, not {shown}")
        self._level = LEVELS[number - 1]
        self._seed = optional_whole("seed", seed)
        self._seconds = None if seconds is None else require_seconds(seconds)
        self._clock = self._seconds or math.inf
        self._engine: engine.Engine | None = None

    @property
    def level(self) -> int:
        return self._level.number

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def name(self) -> str:
        return f"Computer (level {self.level})"

    def __call__(self, position: Position) -> Any:
        decision = self.think(position)
        if decision.note:
            warnings.warn(decision.note, RuntimeWarning, stacklevel=2)
        return decision.move

    def think(self, position: Position, stop: threading.Event | None = None) -> Decision:
        """Choose a move and say how. Setting `stop` from another thread raises `Cancelled`."""
        require_unfinished(position)
        if stop is not None and stop.is_set():
            raise Cancelled
        chance = self._chance(position)
        if chance.random() < self._level.lapses:
            return self._glance(position, chance, stop)
        if not self._needs_engine(position):
            to_the_end = self._level.uses_engine and is_tiny(position)
            return self._search(position, None if to_the_end else self._level.depth, chance, stop)
        if engine.ready(position):
            return self._ask_engine(position, chance, stop)
        engine.warm_up(position)
        # Compiling competes with the plain search for the interpreter, so this one is kept short.
        depth = _STAND_IN_DEPTH if engine.available() else self._level.depth
        decision = self._search(position, depth, chance, stop)
        return replace(decision, note=_WARMING_UP if engine.available() else _NO_NUMBA)

    def follow(self, game: Game) -> None:
        """Start loading the engine, if this game will need it, and return at once."""
        if self._needs_engine(game.position):
            engine.warm_up(game.position)

    def new_game(self, game: Game, seconds: float = math.inf) -> None:
        """Get ready for a match with this time limit a move, waiting for the engine if need be."""
        self._clock = min(self._seconds or math.inf, _SHARE_OF_CLOCK * seconds)
        if self._needs_engine(game.position) and engine.available() and not game.outcome:
            self._own_engine().analyse(game.position, depth=1)

    def _chance(self, position: Position) -> random.Random:
        if self._seed is None:
            return random.Random(random.getrandbits(64))
        # The default repr holds an address, which would differ from one run to the next.
        has_repr = type(position).__repr__ is not object.__repr__
        return random.Random(f"{self._seed} {position if has_repr else position.moves!r}")

    def _needs_engine(self, position: Position) -> bool:
        if not engine.supports(position) or is_tiny(position):
            return False
        if is_large(position):
            # The plain search cannot see more than two moves ahead there in good time.
            return self._level.depth not in (1, 2)
        return self._level.uses_engine

    def _own_engine(self) -> engine.Engine:
        if self._engine is None:
            self._engine = engine.Engine()
        return self._engine

    def _glance(
        self, position: Position, chance: random.Random, stop: threading.Event | None
    ) -> Decision:
        decision = self._search(position, 1, chance, stop)
        lapse = f"Level {self.level} sometimes forgets to look at the reply, and did so here."
        return replace(decision, slip=f"{lapse} {decision.slip}".strip())

    def _search(
        self,
        position: Position,
        depth: int | None,
        chance: random.Random,
        stop: threading.Event | None,
    ) -> Decision:
        scores, reached = look_ahead(position, depth, self._clock, stop)
        move = choose(scores, 0 if self._level.uses_engine else self._level.blur, chance)
        slip = self._misjudgement(position, scores, move)
        return Decision(position, move, scores[move], reached, "search", slip=slip)

    def _ask_engine(
        self, position: Position, chance: random.Random, stop: threading.Event | None
    ) -> Decision:
        depth, seconds = self._level.depth, min(self._seconds or _THINKING_SECONDS, self._clock)
        is_solvable = isinstance(position, Classic) and not is_large(position)
        if is_large(position) or (depth is None and not is_solvable):
            best = self._own_engine().analyse(position, seconds=seconds, depth=depth, stop=stop)
            move = chance.choice(twins(position, best.move))
            return Decision(position, move, best.score, best.depth, "engine")
        found = self._own_engine().score_moves(
            position,
            # These depths take well under the thinking time, and without a clock they repeat.
            seconds=self._clock if self._clock < math.inf else None,
            depth=depth or len(position.moves),
            stop=stop,
        )
        scores = {move: analysis.score for move, analysis in found.items()}
        move = choose(scores, self._level.blur, chance)
        slip = self._misjudgement(position, scores, move)
        return Decision(position, move, scores[move], found[move].depth, "engine", slip=slip)

    def _misjudgement(self, position: Position, scores: dict[Any, Score], move: Any) -> str:
        best = max(scores, key=lambda move: scores[move].value)
        if scores[best].value == scores[move].value:
            return ""
        return (
            f"Level {self.level} judges quiet positions roughly: it played "
            f"{move_name(position, move)} ({scores[move]}) although "
            f"{move_name(position, best)} ({scores[best]}) scored more."
        )

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_engine": None}

    def __repr__(self) -> str:
        seed = "" if self._seed is None else f", seed={self._seed}"
        seconds = "" if self._seconds is None else f", seconds={self._seconds:g}"
        return f"nf.Computer(level={self.level}{seed}{seconds})"
