"""Outside programs as players."""

import gc
import pickle
import subprocess
import sys
import threading
import time

import psutil
import pytest

import ninefold as nf
from ninefold.core.errors import Cancelled
from ninefold.players.bot_process import ProgramError

# Like many real bots, this one never notices that its input has ended.
BOT = """
import os, pathlib, subprocess, sys, time
log = pathlib.Path(__file__).with_name("log")
def note(name, text):
    with log.with_name(name).open("a") as file:
        print(text, file=file)
note("pids", os.getpid())
while True:
    last = sys.stdin.readline().strip()
    if not last:
        time.sleep(600)
    moves = [input() for _ in range(int(input()))]
    note("log", f"{last}: {len(moves)}")
    ANSWER
"""
FIRST = 'print(moves[0], "a remark", flush=True)'
HANGS_WITH_A_CHILD = (
    'note("pids", subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid); '
    'note("waiting", ""); time.sleep(600)'
)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Bots:
    def __init__(self, folder):
        self.folder = folder

    def command(self, answer=FIRST):
        script = self.folder / "my bot.py"
        script.write_text(BOT.replace("ANSWER", answer))
        return [sys.executable, "-S", str(script)]

    def lines(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def all_ended(self):
        for pid in self.lines("pids"):
            try:
                if psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                    return False
            except psutil.NoSuchProcess:
                pass
        return True


@pytest.fixture
def bots(tmp_path):
    """Writes a bot, and afterwards checks that no copy of it is left running."""
    made = Bots(tmp_path)
    yield made
    wait_until(made.all_ended)


def test_it_speaks_rows_and_columns_from_the_top_left(bots):
    with nf.Program(bots.command()) as program:
        position = nf.Ultimate().play(program(nf.Ultimate()))
        assert position == nf.Ultimate().play("a9")
        assert position.name(program(position.play("c8"))) == "g6"
    assert bots.lines("log") == ["-1 -1: 81", "1 2: 9"]
    assert program.name == "my bot"


def test_a_whole_game_against_itself_takes_one_process_a_side_and_ends_them(bots):
    program, position = nf.Program(bots.command()), nf.Ultimate()
    while not position.outcome:
        move = program(position)
        assert move == position.moves[0]
        position = position.play(move)
    assert len(bots.lines("pids")) == 2
    wait_until(bots.all_ended)


def test_it_catches_up_after_an_opening_or_an_undo(bots):
    opened = nf.Ultimate().play("e5", "d6", "a9")
    with nf.Program(bots.command()) as program:
        assert program(nf.parse(opened.text)) == opened.moves[0]
        assert bots.lines("log") == ["4 4: 1", "0 0: 8"]
        assert program(nf.Ultimate().play("e5")) == 36


def test_it_follows_a_game_to_a_late_position(bots):
    game, computer = nf.Game(), nf.Computer(1, seed=0)
    while not game.outcome:
        game.play(computer(game.position))
    game.undo()
    with nf.Program(bots.command()) as program:
        program.follow(game)
        assert program.think(game.position).move == game.position.moves[0]


def test_it_says_when_a_bot_cannot_be_brought_to_a_position(bots):
    program = nf.Program(bots.command('print("4 4", flush=True)'))
    with pytest.raises(ProgramError, match="offered only a9 as move 1, it played e5"):
        program(nf.Ultimate().play("a9", "b8"))
    with pytest.raises(ProgramError, match="no game was found"):
        program(nf.parse("9/9/9/9/4x4/9/9/9/o8 X 0 a1"))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ('print("hello", flush=True)', "'hello' is not a row and a column"),
        ('print("0 0", flush=True)', "e5 sent you to the centre board"),
        ('sys.stdout.buffer.write(b"\\xff" * 10**7)', "is not a row and a column"),
        ("1 / 0", r"(?s)ended without a move.*ZeroDivisionError.*exit code 1"),
    ],
)
def test_a_faulty_bot_is_reported(bots, answer, message):
    with pytest.raises(ProgramError, match=message):
        nf.Program(bots.command(answer), seconds=60)(nf.Ultimate().play("e5"))


def test_a_bot_that_logs_a_lot_is_not_blocked(bots):
    with nf.Program(bots.command(f'print("x" * 10**6, file=sys.stderr); {FIRST}'), 60) as program:
        assert program(nf.Ultimate()) == 0


def test_a_silent_bot_runs_out_of_time(bots):
    with pytest.raises(ProgramError, match=r"no move within 0\.2 s"):
        nf.Program(bots.command("pass"), seconds=0.2)(nf.Ultimate())


@pytest.mark.parametrize("how", ["stop", "close"])
def test_cancelling_ends_the_bot_and_its_children(bots, how):
    program, stop = nf.Program(bots.command(HANGS_WITH_A_CHILD), seconds=600), threading.Event()

    def cancel():
        wait_until(lambda: bots.lines("waiting"))
        stop.set() if how == "stop" else program.close()

    threading.Thread(target=cancel).start()
    with pytest.raises(Cancelled):
        program.think(nf.Ultimate(), stop)
    assert len(bots.lines("pids")) == 2


def test_a_forgotten_program_ends_its_bot(bots):
    assert nf.Program(bots.command())(nf.Ultimate()) == 0
    gc.collect()
    wait_until(bots.all_ended)


def test_the_bot_ends_when_python_is_killed(bots):
    command = bots.command(HANGS_WITH_A_CHILD)
    script = f"import ninefold as nf; nf.Program({command!r}, 600)(nf.Ultimate())"
    with subprocess.Popen([sys.executable, "-c", script]) as python:
        wait_until(lambda: bots.lines("waiting"))
        assert not bots.all_ended()
        python.kill()
    wait_until(bots.all_ended)


def test_a_copy_and_a_match_start_bots_of_their_own(bots):
    with nf.Program(bots.command(), name="first") as program:
        program(nf.Ultimate())
        with pickle.loads(pickle.dumps(program)) as copy:
            copy.new_game(nf.Game(), 1.0)
            assert (copy.name, copy(nf.Ultimate())) == ("first", 0)
    assert len(bots.lines("pids")) == 2


def test_a_command_line_is_split_without_a_shell(bots):
    with nf.Program(" ".join(f'"{word}"' for word in bots.command()) + " ; exit") as program:
        assert program(nf.Ultimate()) == 0


def test_bad_commands_and_other_games(bots):
    with pytest.raises(FileNotFoundError, match="no program called 'no-such-bot'"):
        nf.Program("no-such-bot --fast")
    with pytest.raises(ValueError, match="empty"):
        nf.Program([])
    with pytest.raises(TypeError, match="path or a list"):
        nf.Program(7)
    with pytest.raises(TypeError, match="for Ultimate, not Classic"):
        nf.Program(bots.command())(nf.Classic())
