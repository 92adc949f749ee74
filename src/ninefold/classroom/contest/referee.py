"""Playing games between entrants, and looking after their processes."""

import pickle
import threading
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from ninefold.classroom.contest.fixtures import BLOCK, Fixture, Played
from ninefold.classroom.contest.seat import ForfeitError, Seat
from ninefold.rules import Position, opponent

_SETUP_SECONDS = 180.0
"""For an entrant to load before a game; the engine may have to be compiled."""
MAX_PLIES = 10_000
"""Where a game of one's own that never ends is called a draw."""

# An entrant is timed in its own process. This much later, the referee stops waiting for it.
_GRACE_SECONDS = 0.5
_CLOSING_SECONDS = 5.0
_MAX_IDLE_SEATS = 3 * BLOCK


@dataclass(frozen=True)
class Terms:
    """All that a referee needs, in a form that can be sent to another machine."""

    entrants: Mapping[str, tuple[bytes, frozenset[str]]]
    start: bytes
    seconds: float
    seed: int


class StoppedError(Exception):
    """The tournament was stopped, so the game in progress counts for nobody."""


class Referee:
    """Plays fixtures, from any number of threads, reusing each entrant's processes."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._start: Position = pickle.loads(terms.start)
        self._lock = threading.Lock()
        self._seats: set[Seat] = set()
        self._idle: list[tuple[str, Seat]] = []
        self._stopped = threading.Event()
        self._clock = threading.Thread(target=self._keep_time, daemon=True)
        self.seconds_starting = 0.0
        """Spent waiting for new processes."""

    def __enter__(self) -> Self:
        self._clock.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._clock.join()
        for seat in list(self._seats):
            seat.close()

    def stop(self) -> None:
        """Kill every process. Games in progress raise StoppedError."""
        with self._lock:
            self._stopped.set()
            seats = list(self._seats)
        for seat in seats:
            seat.kill()

    def play(self, fixture: Fixture) -> Played:
        names = {"X": fixture.x, "O": fixture.o}
        seats: dict[str, Seat] = {}
        moves = list(fixture.opening)
        position = self._start
        for move in moves:
            position = position.play(move)
        seen = dict.fromkeys(names, len(moves))
        side = "X"
        try:
            for side, name in names.items():
                self._seat(name, side, fixture, seats)
            while position.outcome is None and len(moves) < MAX_PLIES:
                side = self._colour(position.turn)
                move = self._ask_for_move(seats[side], tuple(moves[seen[side] :]))
                seen[side] = len(moves)
                moves.append(move)
                position = position.play(move)
        except ForfeitError as fault:
            if self._stopped.is_set():
                raise StoppedError from None
            reason = f"{names[side]} {fault}"
            return fixture.played(self._start, moves, opponent(side), reason, fault.kind)
        finally:
            for seated, seat in seats.items():
                self._release(names[seated], seat)
        if position.outcome is None:
            return fixture.played(self._start, moves, None, f"no result in {MAX_PLIES:,} moves")
        winner = position.outcome.winner
        reason = getattr(position.outcome, "reason", "") or (f"{winner} won" if winner else "drawn")
        colour = None if winner is None else self._colour(winner)
        return fixture.played(self._start, moves, colour, reason)

    def _colour(self, side: str) -> str:
        """In a game whose sides have other names, whoever moves at the start counts as X."""
        first = "X" if self._start.turn in ("X", "O") else self._start.turn
        return "X" if side == first else "O"

    def _seat(self, name: str, side: str, fixture: Fixture, seats: dict[str, Seat]) -> None:
        began = time.monotonic()
        with self._lock:
            if self._stopped.is_set():
                raise StoppedError
            waiting = [entry for entry in self._idle if entry[0] == name and entry[1].alive]
            if waiting:
                self._idle.remove(waiting[-1])
            seat = seats[side] = waiting[-1][1] if waiting else Seat()
            self._seats.add(seat)
        terms = self._terms
        seed = zlib.crc32(f"{terms.seed} {fixture.number} {side}".encode())
        seat.printed = 0
        setup = (*terms.entrants[name], terms.start, fixture.opening, terms.seconds, seed)
        try:
            seat.ask("begin", *setup, within=_SETUP_SECONDS, late="took too long")
        except ForfeitError as fault:
            raise ForfeitError(fault.kind, f"{fault} while loading") from None
        if not waiting:
            self.seconds_starting += time.monotonic() - began

    def _ask_for_move(self, seat: Seat, since: tuple[Any, ...]) -> Any:
        seconds = self._terms.seconds
        late = f"ran out of time: no move in {seconds:g} s"
        move, elapsed = seat.ask("move", since, within=seconds + _GRACE_SECONDS, late=late)
        if elapsed > seconds:
            raise ForfeitError("timeout", late)
        return move

    def _release(self, name: str, seat: Seat) -> None:
        if seat.alive:
            with suppress(ForfeitError):
                seat.ask("end", within=_CLOSING_SECONDS, late="")
        with self._lock:
            self._idle.append((name, seat))
            keep = [entry for entry in self._idle if entry[1].alive][-_MAX_IDLE_SEATS:]
            spare = [entry[1] for entry in self._idle if entry not in keep]
            self._idle = keep
        for old in spare:
            old.close()
            with self._lock:
                self._seats.discard(old)

    def _keep_time(self) -> None:
        while not self._stopped.wait(0.05):
            with self._lock:
                seats = list(self._seats)
            for seat in seats:
                seat.enforce()
