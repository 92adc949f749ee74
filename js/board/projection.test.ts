import { describe, expect, test } from "vitest";
import { frameOf, gridOf, shownWith } from "./fixtures";
import { asSeen, flatProjection, perspective } from "./projection";

const SHAPES = [
  [3, 3],
  [9, 9],
  [6, 7],
  [1, 9],
  [12, 2],
];

describe.each([flatProjection, perspective])("%o", (project) => {
  test.each(SHAPES)(
    "every cell of %i × %i is in the frame and picked, at any angle",
    (rows, columns) => {
      const grid = gridOf(rows, columns);
      for (let rotation = -90; rotation <= 360; rotation += 15) {
        for (const tilt of [30, 45, 60, 90]) {
          const projection = project(frameOf(grid, { rotation, tilt }));
          const pixels = grid.centres.map((centre) => projection.project(centre));
          expect(pixels.map(projection.pick)).toEqual(grid.rows.flat());
          expect(pixels.filter(([x, y]) => x < 0 || x > 500 || y < 0 || y > 450)).toEqual([]);
        }
      }
    },
  );

  test("beside the board there is no cell", () => {
    expect(project(frameOf(gridOf(3, 3))).pick([1, 1])).toBeNull();
  });

  test("a quarter turn takes the top left cell to the top right", () => {
    const [x, y] = project(frameOf(gridOf(3, 3), { rotation: 90 })).project([-1, -1]);
    expect([x > 250, y < 225]).toEqual([true, true]);
  });
});

test("a raised cell is picked in front of the one that it hides", () => {
  const grid = gridOf(3, 3);
  const projection = perspective(
    frameOf(grid, { tilt: 30, shown: shownWith([], { heights: { 7: 0.55 } }) }),
  );
  expect(projection.pick(projection.project(grid.centres[4]))).toBe(7);
});

test("words are those for the nearest quarter turn", () => {
  const words = ["top", "right", "bottom", "left"];
  const seen = [0, 44, 46, 180, -90, 450].map((angle) => asSeen(words, angle));
  expect(seen).toEqual(["top", "top", "right", "bottom", "left", "right"]);
  expect(asSeen(["X to move"], -270)).toBe("X to move");
});
