import { expect, test } from "vitest";
import { verdictWords } from "./verdict";

const asking = (...choices: string[]) => ({ prompt: "", choices, answer: 0, reveal: 0 });

test("feedback says what was said and what is so, with words in quotes", () => {
  expect(verdictWords(asking("2", "5"), 1)).toBe("You said 5; it is 2");
  expect(verdictWords(asking("W3", "−1"), 0)).toBe("Right: it is W3");
  expect(verdictWords(asking("Cut off", "Search on"), 1)).toBe(
    "You said “Search on”; it is “Cut off”",
  );
});
