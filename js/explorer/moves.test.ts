import { expect, test } from "vitest";
import type { Step } from "./data";
import { buttonMoves, stoppingToAsk } from "./moves";

const step: Step = { number: 10, kind: "enter", path: [0], text: "", lines: [], over: 12, out: 22 };
const ask = { prompt: "", choices: ["Search on", "Cut off"], answer: 0, reveal: 12 };
const targets = (predicting: boolean, more: Partial<Step>) => {
  const moves = buttonMoves(24, predicting);
  return ["forward", "over", "out", "cutoff"].map((name) => moves[name]({ ...step, ...more }));
};

test("without Predict, questions are passed by", () => {
  expect(targets(false, { ask, question: 14, cutoff: 20 })).toEqual([11, 12, 22, 20]);
});

test("with Predict, leaps end at the next question, wherever the next cut-off is", () => {
  for (const cutoff of [undefined, 16, 20]) {
    expect(targets(true, { question: 14, cutoff })).toEqual([11, 12, 14, 14]);
  }
  expect(targets(true, {})).toEqual([11, 12, 22, 24]);
});

test("an open question can be revealed, skipped or gone back from, but not leapt over", () => {
  expect(targets(true, { ask, question: 14 })).toEqual([12, undefined, undefined, 14]);
  expect(stoppingToAsk(() => 3)({ ...step, ask })).toBe(3);
});
