"""The explorer as a lecturer uses it, checking what is on screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board_driver import BoardDriver
from tests.browser.harness import until

TEXTBOOK = "nf.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"
NIM = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Nim:
    stones: int
    turn: str = "Red"
    moves = property(lambda self: range(1, min(3, self.stones) + 1))
    outcome = property(lambda self: None if self.stones else nf.Outcome(self.play(0).turn))

    def play(self, move):
        return Nim(self.stones - move, "Blue" if self.turn == "Red" else "Red")

    def name(self, move):
        return f"<i>{move}"

    def __str__(self):
        return f"{self.stones} left"
"""


class Screen:
    """The explorer inside a cell's output, or a page."""

    def __init__(self, within):
        self.root = within.locator(".root.explorer")
        self.page = self.root.page
        self.sentence = self.root.locator(".sentence")
        expect(self.root).to_have_attribute("data-step", re.compile("."))

    def __call__(self, selector):
        return self.root.locator(selector)

    def at(self, step):
        expect(self.root).to_have_attribute("data-step", str(step))
        expect(self(".tree[data-moving]")).to_have_count(0)

    def click(self, name):
        self.root.get_by_role("button", name=name, exact=True).first.click()

    def switch(self, name):
        self.root.get_by_role("switch", name=name).click()

    def press(self, *keys):
        self.root.focus()
        for key in keys:
            self.page.keyboard.press(key)

    def node(self, index):
        return self(f".node[data-id='{index}']")

    def values(self, *indexes):
        return [self.node(index).locator(".value").text_content() for index in indexes]

    def is_in_view(self, selector):
        node, frame = self(selector).bounding_box(), self(".tree").first.bounding_box()
        return all(
            frame[start] <= node[start] <= frame[start] + frame[size] - node[size]
            for start, size in (("x", "width"), ("y", "height"))
        )


def test_the_textbook_tree(notebook):
    screen = Screen(notebook.run(f"x = nf.explore(nf.alphabeta({TEXTBOOK})); x"))
    expect(screen(".node.leaf .value")).to_have_text(
        ["3", "12", "8", "2", "4", "6", "14", "5", "2"]
    )
    expect(screen(".gutter text")).to_have_text(["MAX", "MIN"])

    screen.press("ArrowRight", "ArrowRight", "ArrowRight")
    screen.at(3)
    assert screen.values(0, 1) == ["", "≤ 3"]
    expect(screen(".changed")).to_have_text("β 3")
    expect(screen(".code .lit").last).to_have_text("β = min(β, best)")

    screen.click("Next cut-off")
    screen.at(13)
    expect(screen.sentence).to_have_text(notebook.value("x.search.steps[13].sentence"))
    assert screen.values(0, 1, 5) == ["≥ 3", "= 3", "≤ 2"]
    expect(screen(".node.pruned .value")).to_have_text(["4", "6"])
    expect(screen(".cross")).to_have_count(2)
    expect(screen(".code .lit")).to_have_text("if α ≥ β: break")
    expect(screen(".call .facts")).to_have_text(["α 3 β ∞ best 3", "α 3 β 2 best 2"])
    assert notebook.value("x.step, x.node.path") == (13, (1,))

    screen.switch("Negamax")
    expect(screen.node(5).locator(".value")).to_have_text("≥ −2")
    expect(screen(".code")).to_contain_text("−negamax(child, −β, −α)")
    screen.switch("Negamax")

    screen.click("Back")
    screen.at(12)
    expect(screen(".cross, .pruned")).to_have_count(0)
    screen.press("Home", "ArrowDown")
    screen.at(9)
    screen.node(8).locator(".value").click()
    screen.at(16)
    screen.click("Out")
    screen.at(22)
    screen.root.get_by_role("slider").fill("24")
    screen.at(24)
    assert {e.get_attribute("data-to") for e in screen(".branch.best").all()} == {"0", "1", "2"}

    notebook.execute("x.node = (1, 0)")
    screen.at(11)
    expect(screen(".node.current .value")).to_have_text("2")
    screen.root.get_by_label("Speed").select_option("10")
    screen.click("Play")
    screen.at(24)
    expect(screen.root.get_by_role("button", name="Play")).to_be_visible()


def test_predict_hides_the_answer_until_the_class_gives_one(notebook):
    screen = Screen(notebook.run(f"nf.explore(nf.alphabeta({TEXTBOOK}), predict=True)"))
    screen.root.get_by_label("Speed").select_option("10")
    screen.click("Play")
    expect(screen(".prompt")).to_contain_text("What value does MIN return?")
    screen.at(6)
    screen.click("12")
    screen.at(8)
    expect(screen(".verdict")).to_have_text("You said 12; it is 3")

    screen.click("Next question")
    screen.at(11)
    expect(screen(".prompt")).to_contain_text("MIN has 2 moves left")
    expect(screen(".cross, .pruned, .verdict")).to_have_count(0)
    assert screen.values(5) == [""]
    looks = {screen.node(index).get_attribute("class") for index in ("5/0", 9)}
    assert len(looks) == 1, "a leaf about to be pruned looks like one about to be read"
    screen.click("Cut off")
    expect(screen(".verdict")).to_have_text("Right: it is “Cut off”")
    expect(screen(".cross")).to_have_count(2)


def test_predict_shows_no_count_and_no_control_leads_past_a_question(notebook):
    output = notebook.run(
        f"t = {TEXTBOOK}\nx = nf.explore(nf.compare(nf.alphabeta(t), nf.minimax(t))); x"
    )
    screen, counts = Screen(output), re.compile(r"\d nodes|\d cut-off|/ 24|best possible")
    beside = screen("section:last-child .node:not(.leaf) .value")
    expect(screen.root).to_contain_text(counts)
    screen.press("P")
    expect(beside).to_have_text([""] * 4)
    expect(screen.root).not_to_contain_text(counts)
    expect(screen(".only, .cross, .branch.best:not([data-to='0'])")).to_have_count(0)
    expect(screen.root.get_by_role("slider")).to_have_attribute("max", "0")

    screen.click("Out")
    screen.at(6)
    screen.click("Next question")
    screen.at(11)
    # A leaf about to be pruned, one about to be read, and the other search's.
    for side, node in [("first", "5/0"), ("first", 9), ("last", 12)]:
        screen(f"section:{side}-child .node[data-id='{node}'] .value").click()
    screen.press("ArrowDown", "ArrowUp", "ArrowLeft")
    screen.at(10)
    for question in (11, 16, 18, 20, 22, 24):
        screen.click("Next question")
        screen.at(question)
    expect(beside).to_have_text(["= 3", "= 3", "= 2", "= 2"])

    screen.press("Home", "p")
    screen.at(0)
    screen.switch("Chart")
    expect(screen(".chart svg")).to_be_visible()


def test_a_double_click_answers_one_question(notebook):
    screen = Screen(notebook.run(f"nf.explore(nf.alphabeta({TEXTBOOK}), step=20, predict=True)"))
    screen.click("2")
    screen.at(22)
    # The second click of a slow pair comes when the next question is ready for an answer.
    screen(".question button").first.hover()
    expect(screen(".question button").first).to_be_enabled()
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)
    screen.press("ArrowLeft")
    screen.at(21)


def test_a_remote_keeps_stepping_whatever_was_clicked(notebook):
    output = notebook.run("nf.explore(nf.alphabeta(nf.Classic().play('b2'), 3), view='flat')")
    screen, board, keyboard = Screen(output), BoardDriver(output), notebook.page.keyboard
    speed = screen.root.get_by_label("Speed")
    speed.click()
    keyboard.press("Escape")
    keyboard.press("PageDown")
    screen.at(1)
    expect(speed).to_have_value("1")
    board.click(0)
    keyboard.press("PageDown")
    keyboard.press("ArrowRight")
    screen.at(3)
    expect(screen(".call .who")).to_have_text(
        [
            "root: O to move",
            *map(re.compile, ["^O played .*a3$", "^X played .*b3$", "^O played .*c3$"]),
        ]
    )
    board.stage.focus()
    keyboard.press("PageUp")
    screen.at(2)
    keyboard.press("Shift+C")
    expect(screen.root).to_have_attribute("data-kind", "cutoff")


def test_the_little_boards_face_the_same_way_as_the_large_one(notebook):
    output = notebook.run(
        "nf.explore(nf.alphabeta(nf.Classic().play('a3'), 1), view='flat', rotation=90)"
    )
    screen, board = Screen(output), BoardDriver(output)

    def corner(point, middle):
        return [one > other for one, other in zip(point, middle, strict=True)]

    def little(part):
        box = screen.node(0).locator(part).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    for wanted in ([True, False], [True, True]):
        until(lambda at=wanted: corner(board.settle().point(0), board.point(4)) == at)
        until(lambda at=wanted: corner(little(".marks.x"), little(".slab")) == at)
        screen.click("Turn the board")


def test_three_by_three_with_its_board_and_a_tree_too_large_to_show(notebook):
    output = notebook.run("x = nf.explore(nf.alphabeta(nf.Classic().play('b2'))); x")
    screen, board = Screen(output), BoardDriver(output)
    board.settle("3d").expect_cells("....X....")
    screen.click("Next cut-off")
    expect(screen.root).to_have_attribute("data-kind", "cutoff")
    step, cells = notebook.value("x.step, x.node.position.cells")
    screen.at(step)
    board.settle().expect_cells(cells)
    assert screen.is_in_view(".node.current .shape")
    assert screen(".node .mini").count() == screen(".node").count() < 45

    screen.press("End")
    screen.at(notebook.value("len(x.search.steps) - 1"))
    expect(screen.sentence).to_have_text(notebook.value("x.search.steps[-1].sentence"))
    expect(screen.sentence).to_contain_text(re.compile("O plays .*a3.*expects .*b3, .*b1,"))
    folded, inside = notebook.value("x.search['b3'].index, x.search['b3'].children[0].index")
    expect(screen.node(inside)).to_have_count(0)
    screen.node(folded).locator(".fold").click()
    expect(screen.node(inside)).to_have_count(1)
    screen.node(folded).locator(".fold").dispatch_event("click")
    expect(screen.node(inside)).to_have_count(0)

    expect(screen(".tree[data-moving]")).to_have_count(0)
    root, follow = screen.node(0).locator(".shape"), screen("[aria-label^=Follow]")
    before, step = root.bounding_box(), notebook.value("x.step")
    screen.page.mouse.move(before["x"] + 20, before["y"] + 20)
    screen.page.mouse.down()
    screen.page.mouse.move(before["x"] - 80, before["y"] + 50, steps=3)
    screen.page.mouse.up()
    assert root.bounding_box()["x"] == pytest.approx(before["x"] - 100, abs=1)
    expect(follow).to_have_attribute("aria-pressed", "false")
    assert notebook.value("x.step") == step, "a drag is not a click"
    screen.click("Zoom in")
    until(lambda: root.bounding_box()["width"] > 1.2 * before["width"])
    expect(screen(".tree[data-moving]")).to_have_count(0)
    zoomed = root.bounding_box()["width"]
    root.dispatch_event("wheel", {"deltaY": 100, "ctrlKey": True})
    assert root.bounding_box()["width"] < 0.9 * zoomed
    follow.click()
    until(lambda: root.bounding_box()["x"] == pytest.approx(before["x"], abs=1))


def test_ultimate_names_the_board_sent_to_and_shows_the_terms(notebook):
    output = notebook.run(
        "p = nf.Ultimate().play('d6', 'b8', 'e6', 'e8')\n"
        "x = nf.explore(nf.minimax(p, 3), view='flat', note='A <b>deeper</b> search chose.')\n"
        "x.node = ('f6', 'h8'); x"
    )
    screen = Screen(output)
    expect(screen(".note")).to_have_text("A <b>deeper</b> search chose.")
    expect(screen.sentence).to_contain_text(re.compile("O tries .*h8, which gives X a free move"))
    expect(screen(".node.more")).to_have_count(1)
    screen.click("Forward")
    expect(screen.sentence).to_contain_text(
        re.compile("X tries .*a9, which sends O to the top-left board")
    )
    terms, total = notebook.value("list(x.node.evaluation.terms), x.node.value")
    expect(screen(".term")).to_contain_text([*terms, f"total for X {total}"])
    expect(screen(".stage .piece.imagined")).to_have_count(3)
    expect(screen(".stage .piece")).to_have_count(7)
    expect(screen(".stage .playable")).to_have_count(1)
    screen(".node.more").dispatch_event("click")
    expect(screen(".node.more")).to_have_count(0)
    assert screen(".node").count() > 68


def test_a_teachers_own_nim_with_a_table(notebook):
    screen = Screen(notebook.run(f"{NIM}\nx = nf.explore(nf.alphabeta(Nim(5), table=True)); x"))
    expect(screen(".position")).to_have_text("5 left")
    screen.click("Forward")
    expect(screen.sentence).to_contain_text(re.compile("Red tries <i>1.*; Blue has 3 moves"))
    expect(screen(".position")).to_have_text("4 left")
    notebook.execute("x.node = next(node for node in x.search.walk() if node.transposition)")
    expect(screen.sentence).to_contain_text("so the table answers")
    expect(screen(".node.current .footnote")).to_have_text("table")
    expect(screen(".code .lit")).to_contain_text("if the table settles it")
    screen.press("End")
    expect(screen.node(0).locator(".value")).to_have_text("= W3")
    expect(screen.sentence).to_contain_text("worth a win at ply 3 to Red")


def test_two_searches_side_by_side_even_after_a_reload(notebook):
    output = notebook.run(
        f"t = {TEXTBOOK}\nx = nf.explore(nf.compare(nf.minimax(t), nf.alphabeta(t))); x"
    )
    screen = Screen(output)
    expect(screen(".chart")).to_contain_text("best possible")
    screen("section:last-child .node[data-id='7'] .value").click()
    screen.at(19)
    expect(screen("section:first-child .node.only .value")).to_have_text(["4", "6"])
    screen("section:first-child .node[data-id='7'] .value").click()
    expect(screen(".beside-text").last).to_contain_text("the other 2 moves are skipped")
    notebook.reload()
    Screen(notebook.page).at(13)


def test_the_kernels_interrupt_stops_a_search(notebook):
    name = notebook.page.evaluate(
        """async (code) => {
            const { kernel } = panel.sessionContext.session;
            const future = kernel.requestExecute({ code, stop_on_error: false });
            future.onIOPub = ({ content }) => content.text && kernel.interrupt();
            return (await future.done).content.ename;
        }""",
        "said = []\n"
        "def guess(position):\n"
        "    if not said:\n"
        "        said.append(print('searching', flush=True))\n"
        "    return 0\n"
        "nf.minimax(nf.Ultimate(), 9, guess, max_nodes=10_000_000)",
    )
    assert name == "KeyboardInterrupt"
