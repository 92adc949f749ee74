"""Connect Four and games of one's own, played by pointing at the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import ninefold as nf
from tests.browser.board_driver import BoardDriver
from tests.browser.test_play import press
from tests.own_games import Reversi

OWN_GAMES = (Path(__file__).parents[1] / "own_games.py").read_text("utf-8")
DROP_MESSAGES_FROM_JOBS = """
import threading
from ipykernel.comm.comm import BaseComm
publish = BaseComm.publish_msg
def from_handlers_only(*arguments, **options):
    if not threading.current_thread().name.startswith("ninefold"):
        publish(*arguments, **options)
BaseComm.publish_msg = from_handlers_only
"""
REFUSE_THREADS = """
import threading
start = threading.Thread.start
def refuse(thread):
    if thread.name.startswith("ninefold"):
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = refuse
"""


@pytest.mark.parametrize("view", ["3d", "flat"])
def test_connect_four_from_the_menu_to_its_review(notebook, view):
    output = notebook.run(f"w = nf.play(view={view!r}); w")
    board, position = BoardDriver(output), nf.ConnectFour(6, 6)
    press(output, "Connect Four")
    output.get_by_role("slider", name="Columns").fill("6")
    press(output, "A friend")
    board.expect_cells(position.cells)
    press(output, "Start game")
    expect(output.locator(".sidebar")).to_be_visible()
    for row, column in enumerate([2, 2, 3, 3, 1, 0, 4]):
        board.click(6 * (row % 6) + column)
        position = position.play(column)
        board.expect_cells(position.cells)
    expect(output.locator(".result")).to_contain_text("X has 4 in a row")
    assert notebook.value("w.board.rotation") == 0
    press(output, "Review")
    expect(output.locator(".mistakes")).to_contain_text("4. d??")


def test_connect_four_by_keyboard_and_a_full_column(notebook):
    output = notebook.run("w = nf.play(nf.ConnectFour(3, 2, 3), o='human'); w")
    board = BoardDriver(output).settle()
    board.stage.press("ArrowUp")
    expect(board.stage).to_have_attribute("data-focus", "4")
    for cells in ("....X.", ".O..X."):
        notebook.page.keyboard.press("Enter")
        board.expect_cells(cells)
    board.click(4)
    expect(board.root.locator(".toast")).to_have_text("column b is full")


def test_a_game_with_flips_and_a_pass(notebook):
    notebook.execute(OWN_GAMES)
    output = notebook.run("w = nf.play(Reversi(), 'human', 'human'); w")
    board = BoardDriver(output).settle("3d")
    board.click(2)
    board.expect_cells("".join(Reversi().play((0, 2)).rows))
    notebook.execute("w.position = MUST_PASS")
    press(output, "pass")
    expect(board.root.locator(".status")).to_have_text("Black to move")
    board.click(2)
    expect(output.locator(".result")).to_contain_text("Black wins")


def test_a_grid_larger_than_any_built_in_board_replaces_a_small_one(notebook):
    notebook.execute(OWN_GAMES)
    board = BoardDriver(notebook.run("b = nf.Board(); b")).settle("3d")
    notebook.execute("b.position = Reversi(('X' * 30,) * 19 + ('OX' + '.' * 28,))")
    board.expect_cells("X" * 570 + "OX" + "." * 28)
    board.click(572)
    board.expect_cells("X" * 570 + "OOO" + "." * 27)


def test_a_game_with_no_diagram_is_played_by_buttons_and_its_heatmap_is_a_list(notebook):
    notebook.execute(OWN_GAMES)
    output = notebook.run("w = nf.play(Nim(5), pace=0); w")
    expect(output.locator(".figure")).to_have_text("●●●●●")
    press(output, 'take <1> "{')
    notebook.wait_for("len(w.moves) == 2")
    press(output, notebook.value("w.position.name(w.position.stones)"))
    expect(output.locator(".result")).to_contain_text("You win!")
    output = notebook.run("nf.heatmap(DrawnNim(6))")
    expect(output.locator(".buttons .proven")).to_have_text(["L4", "W3", "L2"])
    assert output.locator(".figure img").evaluate("image => image.decode().then(() => image.width)")
    output.locator(".buttons [data-best]").click()
    expect(output.locator(".sentence")).to_contain_text("The search is over")


@pytest.mark.parametrize(
    "kernel", [DROP_MESSAGES_FROM_JOBS, REFUSE_THREADS], ids=["drops", "no threads"]
)
def test_the_computer_and_the_coach_answer_on_other_kernels(open_notebook, kernel):
    notebook = open_notebook(reduced_motion="reduce")
    notebook.execute(kernel)
    output = notebook.run("w = nf.play(nf.Classic(), o=nf.Computer(8), pace=0); w")
    board = BoardDriver(output).settle("3d")
    board.click(0)
    board.expect_cells("X...O....")
    output.get_by_label("Heatmap").check()
    expect(board.stage.locator(".label.proven")).to_have_count(7)
