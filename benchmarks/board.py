"""Time to first draw and from click to piece, in a real JupyterLab.

Run from the repository's root: python -m benchmarks.board

The peers, measured in the same page, are the least that the libraries allow: a pythreejs scene
of one cube, and an ipywidgets button whose click changes its own label.
"""

import tempfile
from statistics import median

from tests.browser.board_driver import BoardDriver
from tests.browser.harness import Notebook, Server, chromium

REPEATS = 9

CUBE = """
import pythreejs as three
camera = three.PerspectiveCamera(position=(0, 0, 5))
cube = three.Mesh(three.BoxBufferGeometry(), three.MeshNormalMaterial())
three.Renderer(three.Scene(children=[cube]), camera, antialias=True, alpha=True)
"""
BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
button
"""
HELPERS = """() => {
    window.find = (selector, within = panel.content.widgets.at(-1).node) =>
        within.querySelector(selector) ??
        [...within.querySelectorAll(".ninefold")]
            .map((host) => find(selector, host.shadowRoot))
            .find(Boolean);
    window.timeUntil = async (done, start) => {
        while (!done()) await new Promise((resolve) => setTimeout(resolve));
        const issued = performance.now() - start;
        // WebGL only queues its work; reading a pixel waits until the frame is really drawn.
        const gl = find("canvas")?.getContext("webgl2");
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        return [issued, performance.now() - start];
    };
}"""
FIRST_DRAW = """async (drawn) => {
    const [cell, start] = [panel.content.widgets.at(-1), performance.now()];
    cell.model.outputs.clear();
    cell.constructor.execute(cell, panel.sessionContext);
    return await timeUntil(() => find(drawn), start);
}"""
AWAIT_CHANGE = """(selector) => {
    const read = () => find(selector).dataset.cells ?? find(selector).textContent;
    const before = read();
    window.timed = new Promise((resolve) => addEventListener("pointerup", () => {
        resolve(timeUntil(() => read() !== before, performance.now()));
    }, { once: true, capture: true }));
}"""


def first_draws(notebook, code, drawn):
    notebook.tidy()
    notebook.run("pass")
    notebook.page.evaluate(
        "(c) => panel.content.widgets.at(-1).model.sharedModel.setSource(c)", code
    )
    times = []
    for _ in range(REPEATS):
        notebook.execute("import ipywidgets; ipywidgets.Widget.close_all()")
        notebook.page.wait_for_timeout(300)
        times.append(notebook.page.evaluate(FIRST_DRAW, drawn))
    return times


def click_times(notebook, selector, points):
    times = []
    for point in points:
        notebook.page.mouse.move(*point)
        notebook.page.wait_for_timeout(700)
        notebook.page.evaluate(AWAIT_CHANGE, selector)
        notebook.page.mouse.click(*point)
        times.append(notebook.page.evaluate("timed"))
    return times


def board_clicks(notebook, view):
    notebook.tidy()
    code = f"w = nf.play(nf.Ultimate(), o='human', view='{view}', auto_rotate=False); w"
    board = BoardDriver(notebook.run(code)).settle(view)
    legal = "w.position.moves[len(w.moves) * 7 % len(w.position.moves)]"
    points = (board.settle().point(notebook.value(legal)) for _ in range(REPEATS))
    return click_times(notebook, ".stage", points)


def button_clicks(notebook):
    notebook.tidy()
    box = notebook.run(BUTTON).get_by_role("button").bounding_box()
    return click_times(notebook, ".jupyter-button", [(box["x"] + 9, box["y"] + 9)] * REPEATS)


def report(label, times, peer):
    (issued, drawn), (_, peers) = (map(median, zip(*each, strict=True)) for each in (times, peer))
    print(
        f"{label:32} issued {issued:4.0f} ms, drawn {drawn:4.0f} ms ({drawn / peers:.1f}× peer), "
        f"first time {times[0][1]:4.0f} ms"
    )


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as home, Server(home) as server:
        notebook = Notebook(browser, server)
        notebook.page.evaluate(HELPERS)
        game = first_draws(notebook, "nf.play()", ".stage[data-view='3d']")
        board = first_draws(notebook, "nf.Board()", ".stage[data-view='3d']")
        cube = first_draws(notebook, CUBE, "canvas")
        report("First draw, nf.play()", game, cube)
        report("First draw, nf.Board()", board, cube)
        report("First draw, one cube (peer)", cube, cube)
        button = button_clicks(notebook)
        report("Click to piece, 3D", board_clicks(notebook, "3d"), button)
        report("Click to piece, flat", board_clicks(notebook, "flat"), button)
        report("Click to label, a button (peer)", button, button)


if __name__ == "__main__":
    main()
