"""Record the README's animation from a real JupyterLab.

Run from the repository's root: python -m tools.record_animation

The page's clock is stepped by hand, so the result is smooth however slow the machine is.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.board_driver import BoardDriver
from tests.browser.harness import Notebook, Server, chromium

TARGET = Path(__file__).resolve().parents[1] / "docs/images/play.webp"
FRAME = 50
"""Milliseconds."""

GAME = """
game = nf.Game()
while game.position.boards.count(".") > 7 or game.position.turn == "O":
    game.play(nf.Computer(4 if game.position.turn == "X" else 2, seed=3)(game.position))
w = nf.play(game, o=nf.Computer(3, seed=1), pace=60, muted=True)
w
"""
STEPPED_CLOCK = """() => {
    window.clock = performance.now();
    performance.now = () => clock;
}"""


def main() -> None:
    frames, lengths = [], []
    with chromium() as browser, tempfile.TemporaryDirectory() as home, Server(home) as server:
        notebook = Notebook(browser, server, viewport={"width": 1150, "height": 820})
        output = notebook.run(GAME)
        board, page = BoardDriver(output).settle("3d"), notebook.page
        output.locator(".card").first.scroll_into_view_if_needed()
        area = output.locator(".card").first.bounding_box()
        page.evaluate(STEPPED_CLOCK)

        def hold(milliseconds: int) -> None:
            page.wait_for_timeout(150)
            frames.append(Image.open(io.BytesIO(page.screenshot(clip=area))).convert("RGB"))
            lengths.append(milliseconds)

        def film_until_still() -> None:
            page.wait_for_timeout(400)
            while board.stage.get_attribute("data-busy") is not None:
                page.evaluate(f"clock += {FRAME}")
                hold(FRAME)

        hold(700)
        for _ in range(3):
            best = notebook.value("nf.Computer(4, seed=1)(w.position)")
            others = [move for move in notebook.value("w.position.moves") if move != best]
            for move in (*others[:1], best):
                board.hover(move)
                hold(750)
            board.click(best)
            page.mouse.move(0, 0)
            notebook.wait_for("w.thinking")
            film_until_still()
            hold(300)
            notebook.execute("w.pace = 0; w._do_resume()")
            notebook.wait_for("not w.thinking")
            notebook.execute("w.pace = 60")
            film_until_still()
            hold(400)
    frames[0].save(TARGET, save_all=True, append_images=frames[1:], duration=lengths, quality=75)


if __name__ == "__main__":
    main()
