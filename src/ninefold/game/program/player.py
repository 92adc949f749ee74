"""A player whose moves come from another program."""

import math
import os
import reprlib
import shlex
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from ninefold.game.decision import Decision, require_seconds, require_unfinished
from ninefold.game.history import Game
from ninefold.game.program.process import BotProcess, ProgramError
from ninefold.game.program.protocol import read_move, write_turn
from ninefold.game.program.retrace import moves_leading_to
from ninefold.rules import Position, Ultimate

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class Program:
    """An Ultimate player that runs `command`, a bot that speaks the CodinGame protocol.

    `command` is a path, a command line or a list of arguments; no shell is involved. The bot has
    `seconds` for each move. It is ended by `close()`, or when Python ends.
    """

    def __init__(self, command: Command, seconds: float = 10.0, name: str | None = None) -> None:
        self._command: list[str] = _arguments(command)
        self._seconds: float = require_seconds(seconds)
        self.name: str = _name_of(self._command) if name is None else str(name)
        self._reset()

    def _reset(self) -> None:
        # A bot keeps track of one side, so one that plays itself runs twice.
        self._seats: dict[str, _Seat] = {}
        self._game: Game | None = None
        self._thinking = threading.Lock()

    def __call__(self, position: Position) -> int:
        return int(self.think(position).move)

    def think(self, position: Position, stop: threading.Event | None = None) -> Decision:
        """Ask the bot for a move. Setting `stop` from another thread raises `Cancelled`."""
        require_unfinished(position)
        if not isinstance(position, Ultimate):
            kind = type(position).__name__
            raise TypeError(f"the CodinGame protocol is for Ultimate, not {kind}")
        with self._thinking:
            try:
                seat, last = self._seat_at(position, stop)
                move = seat.ask(last, None, stop)
            except BaseException:
                # An answer may still be on its way, so this copy can no longer be trusted.
                self._dismiss(position.turn)
                raise
        if seat.position.outcome is not None:
            self.close()
        return Decision(position, move, None, None, "program")

    def follow(self, game: Game) -> None:
        """Read this game's moves whenever the bot must be told how a position came about."""
        self._game = game

    def new_game(self, game: Game, seconds: float = math.inf) -> None:
        """Get ready for a match, starting the bot before its clock does."""
        self.close()
        self.follow(game)
        self._seats[""] = _Seat(self._command, self.name, self._seconds)

    def close(self) -> None:
        """End the bot. Another move starts it again."""
        for side in list(self._seats):
            self._dismiss(side)

    def _dismiss(self, side: str) -> None:
        if seat := self._seats.pop(side, None):
            seat.process.close()

    def _seat_at(
        self, position: Ultimate, stop: threading.Event | None
    ) -> tuple["_Seat", int | None]:
        """A bot that knows the game up to the opponent's last move, and that move."""
        seat = self._seats.get(position.turn)
        if seat is not None:
            for move in seat.position.moves:
                if seat.position.play(move) == position:
                    return seat, move
        known = [*(self._game.moves if self._game else ()), *(seat.moves if seat else ())]
        history = moves_leading_to(position, list(dict.fromkeys(known)), stop)
        if history is None:
            raise ProgramError(
                f"{self.name} can only be told moves, and no game was found that leads to this "
                "position; start from the empty board or from a record of the whole game"
            )
        self._dismiss(position.turn)
        seat = self._seats.pop("", None) or _Seat(self._command, self.name, self._seconds)
        self._seats[position.turn] = seat
        seat.position = Ultimate(position.tiebreak, position.drawn_board)
        for index in range(len(history) % 2, len(history), 2):
            seat.ask(history[index - 1] if index else None, history[index], stop)
        return seat, history[-1] if history else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {"_command": self._command, "_seconds": self._seconds, "name": self.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._reset()

    def __repr__(self) -> str:
        return f"<Program {self.name}>"


class _Seat:
    """One running copy of a bot, and the game as it knows it."""

    def __init__(self, command: list[str], name: str, seconds: float) -> None:
        self.process = BotProcess(command, name)
        self.position = Ultimate()
        self.moves: list[int] = []
        self._name = name
        self._seconds = seconds

    def ask(self, last: int | None, only: int | None, stop: threading.Event | None) -> int:
        """Pass on the opponent's move and get the reply. `only` replays a move already made."""
        if last is not None:
            self._play(last)
        offered = self.position.moves if only is None else (only,)
        answer = self.process.ask(write_turn(last, offered), self._seconds, stop)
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


def _arguments(command: Command) -> list[str]:
    if isinstance(command, str) and not os.path.exists(os.path.expanduser(command)):  # noqa: PTH110, PTH111
        # Backslashes part folders on Windows, so they cannot be escapes there.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    elif isinstance(command, str | os.PathLike):
        words = [os.fspath(command)]
    elif isinstance(command, Sequence) and all(isinstance(w, str | os.PathLike) for w in command):
        words = [os.fspath(word) for word in command]
    else:
        raise TypeError(f"command must be a path or a list of words, not {reprlib.repr(command)}")
    if not words:
        raise ValueError("the command is empty")
    path = Path(words[0]).expanduser()
    program = shutil.which(words[0]) or shutil.which(path.absolute())
    if program is None and path.is_file():
        raise PermissionError(f"{words[0]} is not executable; for a script, use 'python {path}'")
    if program is None:
        raise FileNotFoundError(f"there is no program called {words[0]!r}")
    return [str(Path(program).absolute()), *words[1:]]


def _name_of(command: list[str]) -> str:
    """The script's name if an interpreter runs one, or else the program's."""
    if "-m" in command[1:2] and len(command) > 2:
        return command[2]
    scripts = (word for word in command[1:] if Path(word).suffix in (".py", ".js", ".jar", ".rb"))
    return Path(next(scripts, command[0])).stem
