"""Why that move?, as a player asks it."""

from playwright.sync_api import expect

from tests.browser.board_driver import BoardDriver
from tests.browser.test_explorer import Screen
from tests.browser.test_explorer_layout import assert_all_in_view
from tests.browser.test_play import press


def test_the_answer_comes_first_and_the_tree_one_click_further(notebook):
    output = notebook.run("w = nf.play(nf.Ultimate(), o=nf.Computer(3, seed=10), view='flat'); w")
    BoardDriver(output).click(40)
    press(output, "Why that move?")
    why = output.locator(".root.why")
    expect(why.get_by_role("heading")).to_contain_text("Move 2: why did O play d4?")
    expect(why.locator(".answer")).to_be_in_viewport(ratio=1)
    expect(why.locator(".refutation")).to_be_in_viewport(ratio=1)
    listed = why.locator(".others b").all_inner_texts()
    other = next(name for name in ("e4", "e6", "d5", "f5") if name not in listed)
    BoardDriver(why).click(notebook.value(f"w.position.number({other!r})"))
    expect(why.locator(".refutation")).to_contain_text(f"{other} ")
    expect(why.locator(".others [aria-pressed=true] b")).to_have_text(other)
    for _ in range(2):
        press(why, "Step through the search")
        expect(Screen(why).sentence).to_contain_text("O plays d4")
        expect(Screen(why).root).to_be_in_viewport(ratio=0.99)
        assert_all_in_view(Screen(why).root)
        press(why, "Back to the answer")
        expect(why.locator(".answer")).to_be_visible()
    assert notebook.value("len(w.moves)") == 2
    press(output, "Close")
    expect(output.locator(".below")).to_be_hidden()
