"""Using a board as a person does: by pointing at the screen."""

import re

from playwright.sync_api import expect


class BoardDriver:
    """The board inside `output`, a locator such as `Notebook.run` returns."""

    def __init__(self, output, index=0):
        self.page = output.page
        self.root = output.locator(".root.board").nth(index)
        self.stage = self.root.locator(".stage")

    def settle(self, view=None):
        """Wait until the board is in sight and nothing on it moves."""
        self.stage.evaluate("stage => stage.scrollIntoView({ block: 'nearest' })")
        expect(self.stage).to_have_attribute("data-view", view or re.compile("."))
        self.stage.evaluate(
            """async (stage) => {
                while (stage.hasAttribute("data-busy")) await new Promise((r) => setTimeout(r, 10));
            }"""
        )
        return self

    @property
    def cells(self):
        return self.stage.get_attribute("data-cells")

    def expect_cells(self, cells):
        expect(self.stage).to_have_attribute("data-cells", cells)

    def point(self, move):
        """Where on the page a cell's middle is drawn."""
        return self.stage.evaluate(
            """(stage, move) => {
                const [[x, y], box] = [stage.locate(move), stage.getBoundingClientRect()];
                return [box.left + x, box.top + y];
            }""",
            move,
        )

    def hover(self, move):
        self.page.mouse.move(*self.settle().point(move))
        expect(self.stage).to_have_attribute("data-focus", str(move))
        self.settle()

    def click(self, move):
        self.page.mouse.click(*self.settle().point(move))

    def tap(self, move):
        self.page.touchscreen.tap(*self.settle().point(move))

    def use(self, view):
        """Press the switch for "3d" or "flat"."""
        self.root.get_by_role("button", name={"3d": "3D", "flat": "Flat"}[view], exact=True).click()
        return self.settle(view)
