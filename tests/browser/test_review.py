from playwright.sync_api import expect

import ninefold as nf
from tests.analysis.positions import random_game
from tests.browser.board_driver import BoardDriver


def press(output, name):
    output.get_by_role("button", name=name, exact=True).click()


def test_a_whole_ultimate_game_is_reviewed_from_the_result_screen(notebook):
    game = random_game(1)
    last = len(game.moves)
    output = notebook.run(
        f"g = nf.Game(); g.play(*{game.moves}); w = nf.play(g, 'human', 'human', view='flat'); w"
    )
    press(output, "Review")
    review = output.locator(".root.review")
    graph, board = review.get_by_role("slider"), BoardDriver(review)
    notebook.wait_for(f"w._panel and len(w._panel.review.outlook) == {last + 1}")
    expect(review.locator("progress")).to_be_hidden()
    expect(review.locator(".source")).to_have_text(notebook.value("w._panel.review.caption"))

    mistakes = notebook.value("[(m.number, m.reason, m.best) for m in w._panel.review.mistakes]")
    expect(review.locator(".flag")).to_have_count(len(mistakes))
    expect(review.locator(".mistakes button")).to_have_count(len(mistakes))

    graph.scroll_into_view_if_needed()
    box, mouse = graph.bounding_box(), notebook.page.mouse
    mouse.move(box["x"] + 2, box["y"] + box["height"] - 5)
    mouse.down()
    board.expect_cells(game.start.cells)
    mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] - 5, steps=6)
    mouse.up()
    board.expect_cells(game.position.cells)
    expect(review.get_by_role("button", name="Try again from here")).to_be_disabled()
    graph.press("ArrowLeft")
    board.expect_cells(game.positions[-2].cells)

    number, reason, best = mistakes[-1]
    review.locator(f".mistakes button[data-step='{number - 1}']").click()
    board.expect_cells(game.positions[number - 1].cells)
    expect(review.locator(".reason")).to_have_text(reason)
    assert f"Better was {game.start.name(best)}" in reason
    expect(board.settle("flat").stage.get_by_text("?")).to_have_count(1)

    press(review, "Try again from here")
    playing = BoardDriver(output)
    playing.expect_cells(game.positions[number - 1].cells)
    playing.click(best)
    playing.expect_cells(game.positions[number - 1].play(best).cells)


def test_a_review_shows_progress_stops_and_carries_on(notebook):
    notebook.execute(
        """
import threading
from ninefold.widgets import review as reviews
g = nf.Game(nf.Classic(), x="<b>X</b>")
g.play("a3", "b3", "b2", "c1", "b1", "c2", "a1", "c3")
gate, analysed = threading.Event(), reviews.reviewed_position
def held(position, *more):
    if position == g.positions[3]:
        gate.wait(60)
    return analysed(position, *more)
reviews.reviewed_position = held
"""
    )
    try:
        output = notebook.run("reviews.ReviewView(g, print, view='flat')")
        expect(output.locator("progress")).to_be_visible()
        press(output, "Stop")
        expect(output.get_by_role("button", name="Carry on")).to_be_visible()
    finally:
        notebook.execute("reviews.reviewed_position = analysed; gate.set()")
    press(output, "Carry on")
    expect(output.locator(".mistakes button")).to_have_text(["5. b1??a2", "7. a1??c3", "2. b3??b2"])
    expect(output.locator(".who").first).to_have_text("<b>X</b>")


def test_a_review_as_a_cell_s_last_line_offers_another_try(notebook):
    output = notebook.run("g = nf.Game(nf.Classic()); g.play('a3', 'b3', 'b2'); nf.review(g)")
    expect(output.locator(".played")).to_have_text("2. b3??blunder")
    press(output, "Try again from here")
    BoardDriver(output.locator(".opened")).expect_cells(nf.Classic().play("a3").cells)
