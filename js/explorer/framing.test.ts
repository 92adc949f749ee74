import { expect, test } from "vitest";
import { type Box, frame, isInside, plan, type Room } from "./framing";

/** A line of `depth` families, each of `count`, that opens the child at `place`. */
function line(depth: number, count: number, place: number, above = 117): Box[] {
  const reach = { half: 35, above, below: 52 };
  const boxes: Box[] = [{ x: 0, level: 0, ...reach }];
  for (let level = 1, parent = boxes[0]; level <= depth; level++) {
    const family = Array.from({ length: count }, (_, i) => ({
      x: parent.x + 70 * (i - (count - 1) / 2),
      level,
      parent,
      ...reach,
    }));
    boxes.push(...family);
    parent = family[place];
  }
  return boxes;
}

const ROOMS: Room[] = [240, 495, 1200].flatMap((width) =>
  [190, 260, 333, 410, 700].map((height) => ({ left: 44, top: 6, width, height })),
);

function view(boxes: Box[], room: Room, isSmall: boolean, focus?: Box, lit?: Box) {
  const planned = plan(boxes, room, isSmall);
  const pose = frame(boxes, room, planned, focus, lit);
  const at = (box: Box) => ({ x: box.x, y: box.level * planned.pitch });
  return {
    shows: (box: Box) => isInside(box, at(box), pose, room),
    ends: (box: Box) => [-box.above, box.below].map((y) => pose.y + (at(box).y + y) * pose.scale),
  };
}

test("the focus is in view, and each row is wholly in the room or wholly out of it", () => {
  for (const room of ROOMS) {
    const boxes = line(7, 9, 8);
    for (const focus of boxes) {
      const { shows, ends } = view(boxes, room, false, focus);
      expect(shows(focus)).toBe(true);
      const cut = boxes.map(ends).filter(([top, bottom]) => {
        const edges = [room.top, room.top + room.height];
        return edges.some((edge) => top < edge - 1 && bottom > edge + 1);
      });
      expect(cut).toEqual([]);
    }
  }
});

test("a tree as small as the textbook's is whole in any room", () => {
  for (const room of ROOMS) {
    for (const boxes of [line(2, 6, 0, 37), line(6, 2, 1, 37)]) {
      expect(boxes.every(view(boxes, room, true, boxes.at(-1)).shows)).toBe(true);
    }
  }
});

test("a lit child at the end of a long row comes into view with its parent", () => {
  const boxes = line(1, 15, 0);
  const [room, last] = [{ left: 0, top: 0, width: 495, height: 333 }, boxes[15]];
  expect(view(boxes, room, false, boxes[0]).shows(last)).toBe(false);
  expect([boxes[0], last].map(view(boxes, room, false, boxes[0], last).shows)).toEqual([
    true,
    true,
  ]);
});
