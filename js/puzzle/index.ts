/** The puzzle widget. */

import frameCss from "../heatmap/frame.css";
import { button } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import { defineWidget } from "../shared/widget";
import css from "./puzzle.css";

const HEADINGS = {
  asking: "",
  right: "Yes, that wins. Carry on.",
  trapped: "That is the trap.",
  wrong: "That does not win.",
  solved: "Solved!",
};

interface Traits {
  index: number;
  board: string;
  _state: {
    mood: keyof typeof HEADINGS;
    feedback: string;
    side: string;
    plies: number;
    rules: string;
    count: number;
    solved: number[];
  };
}

export default defineWidget<Traits>("puzzle", frameCss + css, (context) => {
  const { root, get, set, send, watch, embed } = context;
  const board = h("div");
  const [number, task, rules] = [
    h("p", { class: "caption" }),
    h("h2"),
    h("p", { class: "soft small" }),
  ];
  const feedback = h("div", { class: "box feedback", role: "status" });
  const { count } = get("_state");
  const takeBack = button("Take it back", () => send("take_back"), { class: "primary" });
  const next = button("Next puzzle", () => set("index", get("index") + 1), { class: "primary" });
  const reveal = button("Show the answer", () => send("reveal"));
  const restart = button("Start again", () => send("restart"));
  const picks = Array.from({ length: count }, (_, i) => button(`${i + 1}`, () => set("index", i)));
  embed("board", board);

  const panel = h(
    "div",
    { class: "panel" },
    h("div", {}, number, task, rules),
    feedback,
    h("div", { class: "row" }, takeBack, next, reveal, restart),
    count > 1 && h("div", { class: "picks", role: "group", "aria-label": "Puzzles" }, ...picks),
  );
  root.append(h("div", { class: "card frame" }, board, panel));

  watch(["_state", "index"], () => {
    const [state, index] = [get("_state"), get("index")];
    const { mood, side, plies } = state;
    const failed = mood === "trapped" || mood === "wrong";
    number.textContent = `Puzzle ${index + 1} of ${count}`;
    task.textContent =
      mood === "solved" ? `${side} has won` : `${side} to move and win in ${plies}`;
    rules.textContent = state.rules;
    fill(
      assign(feedback, { "data-mood": mood }),
      HEADINGS[mood] && h("b", {}, HEADINGS[mood]),
      h("p", {}, state.feedback || "Before you take a board, look where it sends the reply."),
    );
    takeBack.hidden = !failed;
    next.hidden = mood !== "solved" || index === count - 1;
    reveal.hidden = mood === "solved";
    restart.hidden = failed;
    picks.forEach((pick, i) => {
      const solved = state.solved.includes(i);
      const label = `Puzzle ${i + 1}${solved ? ", solved" : ""}`;
      assign(pick, { "aria-current": i === index, "data-solved": solved, "aria-label": label });
    });
  });
});
