"""Whose turn it is and who is thinking: a game in progress, with no user interface."""

import threading
import time
from collections.abc import Callable
from typing import Any

from ninefold.game.decision import Decision
from ninefold.game.history import Game
from ninefold.game.program import Program
from ninefold.rules import IllegalMoveError, Position

Player = Callable[[Position], Any]
Seats = dict[str, Player | None]
"""Each side's player; None is a person."""


def player_name(player: Player | None) -> str:
    name = getattr(player, "name", None) or getattr(player, "__name__", None)
    return name if isinstance(name, str) and name != "<lambda>" else "Your function"


class Table:
    """Asks players for their moves in the background, and reports every change.

    A move is played only if nothing has happened since it was asked for. Callers hold `lock`;
    the table holds it whenever it calls `on_change`. `pace` gives the fewest seconds that a
    player should seem to think.
    """

    def __init__(
        self, lock: threading.RLock, on_change: Callable[[], None], pace: Callable[[], float]
    ) -> None:
        self.game = Game()
        self.seats: Seats = {"X": None, "O": None}
        self.failure = ""
        """Why the player to move gave no legal move, if that is so."""
        self._lock, self._on_change, self._pace = lock, on_change, pace
        self._decisions: dict[Position, Decision] = {}
        self._stop: threading.Event | None = None
        self._held = False
        self._one_search = threading.Lock()

    @property
    def thinking(self) -> bool:
        return self._stop is not None

    @property
    def paused(self) -> bool:
        """Whether a player is to move but has not been asked."""
        return self._player_to_move() is not None and not self.thinking

    @property
    def last_decision(self) -> Decision | None:
        """How the computer chose its latest move that still stands."""
        for position, move in reversed(
            list(zip(self.game.positions, self.game.moves, strict=False))
        ):
            if (decision := self._decisions.get(position)) and decision.move == move:
                return decision
        return None

    def start(self, game: Game, seats: Seats) -> None:
        self.close()
        self.game, self.seats, self._decisions, self._held = game, seats, {}, False
        game._on_change = self._game_changed
        for player in seats.values():
            if hasattr(player, "think") and (follow := getattr(player, "follow", None)):
                follow(game)
        self._game_changed()

    def close(self) -> None:
        self._cancel()
        if self.game._on_change == self._game_changed:
            self.game._on_change = None
        for player in self.seats.values():
            if isinstance(player, Program):
                player.close()

    def pause(self) -> None:
        self._held = True
        self._game_changed()

    def resume(self) -> None:
        self._held = False
        self._game_changed(even_if_undone=True)

    def undo_target(self) -> int | None:
        """How many moves stand after an undo, which goes back to a person's turn."""
        return self._first_stop(range(len(self.game.moves) - 1, -1, -1))

    def redo_target(self) -> int | None:
        played = len(self.game.moves)
        ahead = range(played + 1, played + len(self.game.undone) + 1)
        return self._first_stop(ahead) or (ahead[-1] if ahead else None)

    def _first_stop(self, counts: range) -> int | None:
        first = self.game.start.turn
        sides = (first, *(side for side in self.seats if side != first))
        watching = None not in self.seats.values()
        return next((n for n in counts if watching or self.seats[sides[n % 2]] is None), None)

    def _player_to_move(self) -> Player | None:
        return None if self.game.outcome else self.seats[self.game.position.turn]

    def _cancel(self) -> None:
        if self._stop is not None:
            self._stop.set()
        self._stop = None

    def _game_changed(self, even_if_undone: bool = False) -> None:
        with self._lock:
            self._cancel()
            self.failure = ""
            player, position = self._player_to_move(), self.game.position
            # Someone looking back through the game must not lose its later moves.
            if player is not None and not self._held and (even_if_undone or not self.game.undone):
                self._stop = threading.Event()
                details = player, position, self._stop
                threading.Thread(target=self._take_turn, args=details, daemon=True).start()
            self._on_change()

    def _take_turn(self, player: Player, position: Position, stop: threading.Event) -> None:
        due = time.monotonic() + self._pace()
        # A search slows all of Python, so the last move is shown before one starts.
        with self._lock:
            pass
        move, failure = None, ""
        try:
            move = self._ask(player, position, stop)
        except BaseException as error:
            failure = f"raised {type(error).__name__}: {error}"
        stop.wait(0 if failure else due - time.monotonic())
        with self._lock:
            if stop.is_set() or self.game.position is not position:
                return
            if isinstance(move, Decision):
                self._decisions[position], move = move, move.move
            if failure := failure or self._try_to_play(move):
                self._cancel()
                self.failure = f"{player_name(player)}, playing {position.turn}, {failure}"
                self._on_change()

    def _ask(self, player: Player, position: Position, stop: threading.Event) -> Any:
        if not hasattr(player, "think"):
            return player(position)
        # A cancelled search takes a moment to stop, and two must not share one engine.
        with self._one_search:
            return player.think(position, stop)

    def _try_to_play(self, move: Any) -> str:
        try:
            self.game.play(move)
        except IllegalMoveError as error:
            return f"chose an illegal move: {error}"
        return ""
