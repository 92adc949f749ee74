"""The program that runs in an entrant's process, answering the referee."""

import faulthandler
import os
import pickle
import random
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

import ninefold
from ninefold.classroom.contest.wire import receive, send
from ninefold.classroom.players import describe_error, legal_move
from ninefold.game import Game
from ninefold.rules import Classic, IllegalMoveError, Ultimate

# How long after the referee should have stopped a move this process stops itself.
_ORPHAN_SECONDS = 20.0
_ENGINE_NAMES = {"Engine", "heatmap", "solve"}


class _Host:
    def __init__(self) -> None:
        self.player: Any = None
        self.position: Any = None

    def begin(
        self,
        packed: bytes,
        names: frozenset[str],
        start: bytes,
        opening: tuple[Any, ...],
        seconds: float,
        seed: int,
    ) -> tuple[Any, ...]:
        game = Game(pickle.loads(start))
        game.play(*opening)
        self.position = game.position
        self.player = pickle.loads(packed)
        _load_off_the_clock(names, self.position)
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed)
        if hasattr(self.player, "new_game"):
            self.player.new_game(game, seconds)
        return ("ready",)

    def move(self, since: tuple[Any, ...]) -> tuple[Any, ...]:
        for move in since:
            self.position = self.position.play(move)
        began = time.perf_counter()
        answer = self.player(self.position)
        elapsed = time.perf_counter() - began
        try:
            return "move", legal_move(self.position, answer), elapsed
        except IllegalMoveError as error:
            return "illegal", f"played an illegal move: {error}"

    def end(self) -> tuple[Any, ...]:
        player, self.player = self.player, None
        if hasattr(player, "close"):
            player.close()
        return ("ended",)


def _load_off_the_clock(names: frozenset[str], position: object) -> None:
    """The package loads lazily, and that time should not cost an entrant its first game."""
    for name in names:
        getattr(ninefold, name)
    if names & _ENGINE_NAMES and isinstance(position, Classic | Ultimate):
        from ninefold.engine import Engine

        Engine().analyse(position, depth=1)


class _DeadMansHandle(threading.Thread):
    """Ends this process if the referee dies, say in a kernel restart, during an endless move."""

    def __init__(self, referee: int) -> None:
        super().__init__(daemon=True)
        self.busy = False
        self._allowed = 0.0
        self._lock = threading.Lock()
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        self._referee = referee

    def allow(self, seconds: float) -> None:
        # Winding up costs more than a quick move, so it is done only when the time must grow.
        longer, self._allowed = seconds > self._allowed + _ORPHAN_SECONDS / 2, seconds
        if longer:
            self._wind_up()

    def run(self) -> None:
        while not self.busy or _is_running(self._referee):
            time.sleep(0.5)
            self._wind_up()
        _leave()

    def _wind_up(self) -> None:
        # This timer needs no GIL, so it fires even if one long operation starves this thread.
        patience = self._allowed + _ORPHAN_SECONDS
        with self._lock:
            faulthandler.dump_traceback_later(patience, file=self._nowhere, exit=True)


def _is_running(pid: int) -> bool:
    if sys.platform != "win32":
        return os.getppid() == pid
    import psutil

    return psutil.pid_exists(pid)


def _leave() -> None:
    try:
        from ninefold.classroom.contest.killing import kill_family

        kill_family(os.getpid())
    finally:
        os._exit(1)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the referee's pipes out of reach of the entrant's `print` and `input`."""
    pipes = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A forked child that kept them open would hide this process's death from the referee.
        os.register_at_fork(after_in_child=lambda: [os.dup2(nowhere, pipe) for pipe in pipes])
    return os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")


def main(referee: int) -> None:
    requests, replies = _take_pipes()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    host, handle = _Host(), _DeadMansHandle(referee)
    handle.start()
    with suppress(EOFError, OSError):
        while True:
            request, seconds, *arguments = receive(requests)
            handle.allow(seconds)
            handle.busy = True
            try:
                reply = getattr(host, request)(*arguments)
            except SystemExit as error:
                reply = "exit", f"exited with code {error.code or 0!r:.40}"
            except BaseException as error:
                reply = "exception", f"raised {describe_error(error)}"
            handle.busy = False
            with suppress(Exception):
                sys.stdout.flush()
            send(replies, *reply)
    _leave()
