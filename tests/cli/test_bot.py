"""`ninefold bot`."""

import io
import sys

import pytest

import ninefold as nf
from ninefold.cli import main


@pytest.fixture
def bot(monkeypatch, capsys):
    def run(text, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        return main(["bot", "--level", "2", *options]), *capsys.readouterr()

    return run


def test_the_command_plays_a_whole_game_with_the_engine_and_wins():
    command = [sys.executable, "-m", "ninefold", "bot", "--level", "6", "--seconds", "60", "--wait"]
    game, beginner = nf.Game(nf.Ultimate().play("a1", "b2", "e5")), nf.Computer(1, seed=0)
    with nf.Program(command, seconds=600) as program:
        while not game.outcome:
            game.play((program if game.position.turn == "O" else beginner)(game.position))
    assert (game.outcome.winner, program.name) == ("O", "ninefold")


def test_it_keeps_to_the_moves_offered_and_can_start_again(bot):
    status, out, _ = bot("-1 -1\r\n1\r\n0 0\r\n\r\n1 1\n2\n3 3\n3 4\n-1 -1\n1\n0 0\n")
    moves = [line[:3] for line in out.splitlines()]
    assert status == 0
    assert moves in (["0 0", "3 3", "0 0"], ["0 0", "3 4", "0 0"])


def test_it_says_when_the_engine_is_not_ready(bot, monkeypatch):
    monkeypatch.setattr("ninefold.engine.loading.ready", lambda position: False)
    monkeypatch.setattr("ninefold.engine.loading.warm_up", lambda position: None)
    offer = "".join(f"{row} {column}\n" for row in range(3) for column in range(3, 6))
    assert "warming up" in bot(f"0 1\n9\n{offer}", "--level", "8")[1]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("hello\n", (), "'hello' is not a row and a column"),
        ("4 4\nmany\n", (), "expected the number of legal moves"),
        ("4 4\n2\n3 3\n", (), "is not a row and a column"),
        ("4 4\n1\n0 0\n", (), "sent you to the centre board"),
        ("", ("--level", "11"), "level must be"),
        ("", ("--seconds", "-1"), "seconds must be"),
    ],
)
def test_bad_input_ends_it_with_one_line(bot, text, options, message):
    status, out, err = bot(text, *options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
