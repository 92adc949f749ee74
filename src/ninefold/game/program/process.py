"""A running bot: lines in, lines out, and nothing left behind."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from ninefold.search import Cancelled

_MINDER = Path(__file__).with_name("minder.py")
_LONGEST_LINE = 10_000
_MOST_LINES_AHEAD = 100
_POLL_SECONDS = 0.01


class ProgramError(RuntimeError):
    """An outside program crashed, ran out of time, or did not keep to the protocol."""


class BotProcess:
    def __init__(self, command: Sequence[str], name: str) -> None:
        self._name = name
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(_MINDER), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.close = weakref.finalize(self, _end, self._process)
        """End the bot. This also happens when it is forgotten, or when Python exits."""
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._complaints: deque[bytes] = deque(maxlen=6)
        self._listener = threading.Thread(
            target=_keep_last, args=(self._process.stderr, self._complaints), daemon=True
        )
        self._listener.start()
        threading.Thread(
            target=_pass_on, args=(self._process.stdout, self._answers), daemon=True
        ).start()

    def ask(self, question: str, seconds: float, stop: threading.Event | None) -> str:
        """Send some lines, and wait for one in return."""
        assert self._process.stdin is not None
        # If the bot has died, its empty answer says so below.
        with suppress(OSError, ValueError):
            self._process.stdin.write(question.encode())
            self._process.stdin.flush()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not self.close.alive or (stop is not None and stop.is_set()):
                raise Cancelled
            with suppress(queue.Empty):
                if answer := self._answers.get(timeout=_POLL_SECONDS):
                    return answer.decode(errors="replace").strip()
                if self.close.alive:
                    self._listener.join(1)
                    raise ProgramError(f"{self._name} ended without a move{self._last_words()}")
        raise ProgramError(
            f"{self._name} gave no move within {seconds:g} s; "
            f"does it flush its output?{self._last_words()}"
        )

    def _last_words(self) -> str:
        words = b"".join(list(self._complaints)).decode(errors="replace").strip()
        return f"\n{words[-600:]}" if words else ""


def _pass_on(stream: IO[bytes], answers: "queue.SimpleQueue[bytes]") -> None:
    with stream:
        while line := stream.readline(_LONGEST_LINE):
            if line.strip() and answers.qsize() < _MOST_LINES_AHEAD:
                answers.put(line)
    answers.put(b"")


def _keep_last(stream: IO[bytes], lines: deque[bytes]) -> None:
    with stream:
        while line := stream.readline(_LONGEST_LINE):
            if line.strip():
                lines.append(line)


def _end(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.close()
    try:
        process.wait(1)
    except subprocess.TimeoutExpired:
        # A forked copy of this process may be holding the minder's input open.
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
