/** Where each button leads. With Predict on, none of them depends on an answer still to come. */

import type { Step } from "./data";

/** Picks the next step from the one on screen. */
export type Move = (step: Step) => number | undefined;

/** A leap forward ends at the next question, and cannot start from one that is still open. */
export function stoppingToAsk(move: Move): Move {
  return (step) => {
    const wanted = move(step);
    if (wanted === undefined || wanted <= step.number) return wanted;
    return step.ask ? undefined : Math.min(wanted, step.question ?? wanted);
  };
}

export function buttonMoves(last: number, predicting: boolean): Record<string, Move> {
  const leap = predicting ? stoppingToAsk : (move: Move) => move;
  return {
    start: () => 0,
    back: (step) => step.number - 1,
    forward: (step) => (predicting && step.ask ? step.ask.reveal : step.number + 1),
    over: leap((step) => step.over),
    out: leap((step) => step.out),
    // Going on to the end keeps the button lit, so it does not say that no question is left.
    cutoff: (step) => (predicting ? (step.question ?? last) : step.cutoff),
    end: () => last,
  };
}
