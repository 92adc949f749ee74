"""One running copy of an outside bot, and the game as it knows it."""

import weakref
from collections.abc import Sequence
from functools import partial
from typing import IO, cast

from ninefold.core.errors import Cancelled
from ninefold.players.codingame import read_move, write_turn
from ninefold.rules.ultimate import Ultimate
from ninefold.runtime.jobs import Job, Work, call
from ninefold.runtime.processes import Child, ProcessError

_LONGEST_LINE = 10_000


class ProgramError(RuntimeError):
    """An outside program crashed, ran out of time, or did not keep to the protocol."""


class BotProcess:
    def __init__(self, command: Sequence[str], name: str, seconds: float) -> None:
        self.position = Ultimate()
        self.moves: list[int] = []
        self._name, self._seconds = name, seconds
        try:
            self.child = Child(command)
        except OSError as error:
            raise ProgramError(f"{name} could not be started: {error}") from None
        self.close = weakref.finalize(self, self.child.close)
        """End the bot. This also happens when it is forgotten, or when Python exits."""

    def exchange(self, question: str) -> Work[str]:
        """Send some lines, and wait for one in return."""
        ask = partial(self.child.ask, question.encode(), _read_line, self._seconds)
        try:
            return cast(str, (yield from Job(call(ask)).start().result()))
        except ProcessError as error:
            if not self.close.alive:
                raise Cancelled from None
            words = [
                f"{self._name} ended without a move",
                self.child.last_words(),
                f"(exit code {self.child.exit_code})",
            ]
            if error.kind == "timeout":
                late = f"gave no move within {self._seconds:g} s; does it flush its output?"
                words = [f"{self._name} {late}", words[1]]
            raise ProgramError("\n".join(filter(None, words))) from None

    def ask(self, last: int | None, only: int | None) -> Work[int]:
        """Pass on the opponent's move and get the reply. `only` replays a move already made."""
        if last is not None:
            self._play(last)
        offered = self.position.moves if only is None else (only,)
        answer = yield from self.exchange(write_turn(last, offered))
        try:
            move = read_move(answer)
            self._play(move)
        except ValueError as error:
            raise ProgramError(f"{self._name} did not answer with a legal move: {error}") from None
        if move not in offered:
            raise ProgramError(
                f"{self._name} cannot take up the game here: offered only "
                f"{self.position.name(offered[0])} as move {len(self.moves)}, it played "
                f"{self.position.name(move)}. A bot that ignores the list of moves must play "
                "from the first move, without undo"
            )
        return move

    def _play(self, move: int) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)


def _read_line(output: IO[bytes]) -> str:
    while line := output.readline(_LONGEST_LINE):
        if line.strip():
            return line.decode(errors="replace").strip()
    raise EOFError
