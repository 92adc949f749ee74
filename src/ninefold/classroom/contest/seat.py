"""An entrant's process, as the referee sees it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any, cast

from ninefold.classroom.contest.killing import kill_family
from ninefold.classroom.contest.wire import receive, send

_MAX_OUTPUT = 1_000_000
"""Bytes that an entrant may print in one game."""

# Not multiprocessing: that runs a script's top level again, and Dask's workers may not use it.
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from ninefold.classroom.contest.host import main; main(int(sys.argv[1]))"
)


class ForfeitError(Exception):
    """An entrant has lost the game by its own fault."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


def _flood() -> ForfeitError:
    return ForfeitError("flood", f"flooded its output with over {_MAX_OUTPUT:,} bytes in one game")


class Seat:
    """One process. A single thread asks it things; any thread may `enforce` or `kill`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, str(os.getpid()), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # In a group of its own, Ctrl-C reaches only the referee, who then tidies up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            # Fixed hashing keeps the order of a set, and so a tournament, repeatable.
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": ""},
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._lock = threading.Lock()
        self._killed = False
        self._fault: ForfeitError | None = None
        self._due: tuple[float, str] | None = None
        self.printed = 0
        threading.Thread(target=self._count_output, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._killed

    def ask(self, request: str, *arguments: object, within: float, late: str) -> tuple[Any, ...]:
        """The reply to a request, or ForfeitError; `late` is the reason if time runs out."""
        self._due = time.monotonic() + within, late
        try:
            send(self._requests, request, within, *arguments)
            kind, *details = receive(self._replies)
        except (EOFError, OSError):
            self.kill()
            code = self._process.wait()
            raise self._fault or ForfeitError("exit", f"exited with code {code}") from None
        finally:
            self._due = None
        if self.printed > _MAX_OUTPUT:
            raise _flood()
        if kind in ("exception", "exit", "illegal"):
            raise ForfeitError(kind, details[0])
        return tuple(details)

    def enforce(self) -> None:
        """Kill the process if a reply is overdue, which wakes the thread that waits for it."""
        due = self._due
        if due and time.monotonic() > due[0]:
            self.kill(ForfeitError("timeout", due[1]))

    def kill(self, fault: ForfeitError | None = None) -> None:
        with self._lock:
            if not self._killed:
                self._killed, self._fault = True, fault
                kill_family(self._process.pid)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()

    def _count_output(self) -> None:
        with cast(IO[bytes], self._process.stderr) as output:
            while chunk := os.read(output.fileno(), 1 << 16):
                self.printed += len(chunk)
                if self.printed > _MAX_OUTPUT:
                    self.kill(_flood())
                    return
        # Nobody holds the pipe, so the process has ended: do not seat it again.
        if self._due is None:
            self.kill()
