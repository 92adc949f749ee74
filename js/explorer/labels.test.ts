import { expect, test } from "vitest";
import type { Outline, SearchNode } from "./data";
import { callTitle, nodeWords, shortMoves, stateAt } from "./labels";

const node = (more: Partial<SearchNode>): SearchNode => ({
  id: 1,
  move: "b1",
  max: false,
  ...more,
});

test("a revisited node says its latest state", () => {
  const revisited = node({
    states: [
      [3, "= 1"],
      [9, "≤ 0"],
    ],
  });
  expect([2, 3, 8, 9, 50].map((now) => stateAt(revisited, now))).toEqual([
    undefined,
    "= 1",
    "= 1",
    "≤ 0",
    "≤ 0",
  ]);
});

test("short moves stay as they are, and long ones lose their spaces first", () => {
  expect(shortMoves(["(0, 1)", "pass"])).toEqual(["(0, 1)", "pass"]);
  expect(shortMoves(["((0, 0), (1, 1))", "((0, 0), (1, 2))"])).toEqual([
    "((0,0),(1,1))",
    "((0,0),(1,2))",
  ]);
});

test.each([
  [["take from heap number 1", "take from heap number 2"]],
  [["1 stone from the left heap", "2 stone from the left heap"]],
  [["move the piece on a1 one square forward", "move the piece on b1 one square forward"]],
])("long moves are cut where they are alike: %s", (moves) => {
  const short = shortMoves(moves);
  expect(new Set(short).size).toBe(2);
  expect(short.map((move) => move.length)).toEqual([14, 14]);
});

test("moves that differ in several places stay apart, however long that leaves them", () => {
  const moves = [..."ab"].flatMap((a) =>
    [..."ab"].flatMap((b) => [..."ab"].map((c) => `${a} and then after ${b} and then after ${c}`)),
  );
  expect(new Set(shortMoves(moves)).size).toBe(8);
});

test("a call names who played its move, or else whose turn it is", () => {
  const sides: Outline["sides"] = [
    ["X", "x"],
    ["O", "o"],
  ];
  const said = (abstract: boolean, child: SearchNode, parent?: SearchNode) => {
    const { name, side, words } = callTitle({ sides, abstract }, child, parent);
    return [name, side[0], words].filter(Boolean).join(" ");
  };
  const root = node({ max: true });
  expect(said(false, root)).toBe("root X to move");
  expect(said(false, node({}), root)).toBe("X played b1");
  expect(said(false, node({ max: true }), root)).toBe("X played b1");
  expect(said(false, node({ name: "B" }), root)).toBe("B X played b1");
  expect(said(false, node({ name: "3. b1" }), root)).toBe("X played 3. b1");
  expect(said(true, node({ name: "B" }), root)).toBe("B O to move");
  expect(said(true, node({ name: "E", given: "3" }), root)).toBe("E leaf");
});

test("a name that includes the move is not drawn twice", () => {
  expect(nodeWords(node({ name: "3. b1" }), "b1")).toEqual({ move: "3. b1" });
  expect(nodeWords(node({ name: "3. b1 #2" }), "b…")).toEqual({ move: "3. b… #2" });
  expect(nodeWords(node({ name: "B" }), "b1")).toEqual({ name: "B", move: "b1" });
  expect(nodeWords(node({ name: "root", move: "" }), "")).toEqual({ move: "" });
});

test("a move that is spoken with a word before it is still written once", () => {
  for (const move of ["c", "e"]) {
    const node = { id: 1, max: true, name: `1. column ${move}`, move };
    expect(nodeWords(node, move)).toEqual({ move: `1. ${move}` });
  }
});
