import { expect, test } from "vitest";
import { aimed, describeCell, resting, stepped } from "./cursor";
import { gridOf, shownWith } from "./fixtures";

test("arrows follow the screen, and stop at the edge", () => {
  const grid = gridOf(3, 4);
  expect([0, 90, 180, 270].map((angle) => stepped(grid, 5, [1, 0], angle))).toEqual([6, 1, 4, 9]);
  expect(stepped(grid, 3, [1, 0], 0)).toBe(3);
});

test("where pieces drop, any cell of a column means the one in which a piece would land", () => {
  const [grid, shown] = [gridOf(3, 3, true), shownWith([3, 7])];
  expect([0, 6, 1, 2, null].map((cell) => aimed(grid, shown, cell))).toEqual([3, 3, 7, 2, null]);
  expect(aimed(gridOf(3, 3), shown, 0)).toBe(0);
});

test("the cursor stays where that is legal, and otherwise waits amid the choices", () => {
  const grid = gridOf(3, 3);
  expect(resting(grid, shownWith([0, 1, 2]), 2)).toBe(2);
  expect(resting(grid, shownWith([0, 1, 2]), 8)).toBe(1);
  expect(resting(grid, shownWith([], { last: 5 }), null)).toBe(5);
  expect(resting(gridOf(3, 3, true), shownWith([3, 7]), 6)).toBe(3);
});

test("a cell is read out with what it holds and the move that it stands for", () => {
  const [grid, shown] = [gridOf(1, 3), shownWith([1], { cells: "X.." })];
  const spoken = [0, 1, 2].map((cell) => describeCell(grid, shown, cell, 0));
  expect(spoken).toEqual(["a1, X", "b1, empty, move d", "c1, not playable"]);
});
