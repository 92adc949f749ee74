import { expect, test } from "vitest";
import { layOut } from "./tree_layout";

type Branches = { wide: number; below?: Branches[] };
const node = (wide: number, ...below: Branches[]): Branches => ({ wide, below });
const RAGGED = node(
  30,
  node(90, node(20), node(50)),
  node(10),
  node(40, node(120, node(10)), node(60)),
);
const placed = layOut(
  RAGGED,
  (item) => item.below,
  (item) => item.wide,
  10,
);

test("no two nodes of a row overlap, and they keep their order", () => {
  expect(placed.map(({ item }) => item.wide)).toEqual([30, 90, 10, 40, 20, 50, 120, 60, 10]);
  placed.slice(1).forEach((right, index) => {
    const left = placed[index];
    if (left.level === right.level)
      expect(right.x - left.x).toBeGreaterThanOrEqual((left.item.wide + right.item.wide) / 2);
  });
});

test("a parent stands midway over its children", () => {
  for (const { item, x } of placed.filter((each) => each.item.below?.length)) {
    const xs = placed.filter(({ parent }) => parent === item).map((child) => child.x);
    expect(x).toBeCloseTo((Math.min(...xs) + Math.max(...xs)) / 2);
  }
});
