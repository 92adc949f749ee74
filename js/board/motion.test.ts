import { expect, test } from "vitest";
import { gridOf, shownWith } from "./fixtures";
import { arrival, arrivalLength, Glide } from "./motion";

test.each([false, true])("all is at rest once the arrival is over (gravity: %s)", (gravity) => {
  const [grid, shown] = [gridOf(6, 7, gravity), shownWith([], { last: 38, hasLine: true })];
  const { piece, slide, bigMark, line } = arrival({
    grid,
    shown,
    sinceMove: arrivalLength(grid, shown),
  });
  for (const left of [piece, slide, bigMark, 1 - line]) expect(left).toBeCloseTo(0);
});

test("a piece drops from above its column, and elsewhere from above its cell", () => {
  const start = (gravity: boolean) =>
    arrival({ grid: gridOf(6, 7, gravity), shown: shownWith([], { last: 38 }), sinceMove: 0 });
  expect(start(true)).toMatchObject({ piece: 0, slide: 5.8 });
  expect(start(false)).toMatchObject({ piece: 1, slide: 0 });
});

test("a glide that is given a new target carries on from where it is", () => {
  const angle = new Glide(0);
  angle.glide(90, 0);
  const midway = angle.at(325);
  angle.glide(180, 325);
  expect([midway, angle.at(325), angle.at(975)].map(Math.round)).toEqual([45, 45, 180]);
  expect([angle.moving(974), angle.moving(975)]).toEqual([true, false]);
});
