/** What the class is told about its answer. */

import type { Question } from "./data";

export function verdictWords({ choices, answer }: Question, choice: number): string {
  const quoted = (words: string) => (/\p{L}{2}/u.test(words) ? `“${words}”` : words);
  const truth = quoted(choices[answer]);
  return choice === answer
    ? `Right: it is ${truth}`
    : `You said ${quoted(choices[choice])}; it is ${truth}`;
}
