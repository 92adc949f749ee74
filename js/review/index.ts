/** The review of a game. */

import frameCss from "../heatmap/frame.css";
import { colourKey } from "../heatmap/legend";
import legendCss from "../heatmap/legend.css";
import { opened } from "../heatmap/opened";
import { button, iconButton, mark, toggle } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import { type Context, defineWidget } from "../shared/widget";
import { graph } from "./graph";
import css from "./review.css";
import type { Traits } from "./state";

function heading({ get, send, watch }: Context<Traits>): HTMLElement {
  const [source, bar] = [h("span", { class: "soft small source" }), h("progress")];
  const count = h("span", { class: "small progress", role: "status" });
  const stop = button("Stop", () => send("stop"));
  const resume = button("Carry on", () => send("resume"));
  const engine = button("Ask the engine", () => send("use_engine"));
  watch(["_report"], () => {
    const { moves, outlook, running, startingEngine, offerEngine } = get("_report");
    const unfinished = outlook.length <= moves.length;
    source.textContent = get("_report").source;
    assign(bar, { max: moves.length + 1, value: outlook.length, "aria-label": "Review" });
    const done = `${Math.min(outlook.length, moves.length)} of ${moves.length} moves`;
    count.textContent = running && startingEngine ? "Starting the engine…" : done;
    bar.hidden = count.hidden = !unfinished;
    stop.hidden = !running;
    resume.hidden = running || !unfinished;
    engine.hidden = !offerEngine;
  });
  const actions = h("div", { class: "row" }, count, bar, stop, resume, engine);
  const title = h("div", { class: "row title" }, h("h2", {}, "Who was winning"), source);
  return h("div", { class: "wide row spread top" }, title, actions);
}

function verdict({ get, send, watch }: Context<Traits>, go: (step: number) => void) {
  const title = h("div", { class: "row played" });
  const [reason, line] = [h("p", { class: "reason" }), h("p", { class: "soft small" })];
  const retry = button("Try again from here", () => send("retry"), { class: "primary" });
  const back = iconButton("Previous move", "M15 5l-7 7 7 7", () => go(get("step") - 1));
  const on = iconButton("Next move", "M9 5l7 7-7 7", () => go(get("step") + 1));
  watch(["_moment", "_report"], () => {
    const [moment, { moves }] = [get("_moment"), get("_report")];
    const move = moves[moment.step];
    fill(
      title,
      move && mark(move.side),
      h(
        "b",
        {},
        move ? `${moment.step + 1}. ${move.name}${move.sign ?? ""}` : "After the last move",
      ),
      move?.grade && h("span", { class: `grade ${move.grade}` }, move.grade),
    );
    reason.textContent = moment.reason ?? "Not reviewed yet.";
    line.textContent = moment.line ? `Best play: ${moment.line}` : "";
    retry.disabled = !moment.canRetry;
  });
  return [
    h("div", { class: "box verdict", "aria-live": "polite" }, title, reason, line),
    h("div", { class: "row spread" }, back, retry, on),
  ];
}

function mistakes({ get, watch }: Context<Traits>, go: (step: number) => void): HTMLElement {
  const list = h("div", { class: "mistakes", role: "group", "aria-label": "Mistakes" });
  let drawn = "";
  watch(["_report", "step"], () => {
    const { moves, outlook, players } = get("_report");
    const finished = outlook.length > moves.length;
    const wanted = JSON.stringify([moves, finished]);
    if (wanted !== drawn) {
      drawn = wanted;
      const column = (side: string) => {
        const buttons = moves.flatMap(({ side: mover, name, sign, grade, better }, step) => {
          if (mover !== side || !grade) return [];
          const entry = button(`${step + 1}. ${name}${sign}`, () => go(step), {
            "data-step": step,
          });
          entry.append(h("span", { class: "soft" }, better));
          return [assign(entry, { class: "quiet", title: `${grade}; better was ${better}` })];
        });
        const name = h("div", { class: "who" }, mark(side), h("span", {}, players[side] || side));
        const none = finished && !buttons.length && h("p", { class: "soft small" }, "No mistakes");
        return h("div", {}, name, ...buttons, none);
      };
      fill(list, column("X"), column("O"));
    }
    for (const entry of list.querySelectorAll("button")) {
      assign(entry, { "aria-current": entry.dataset.step === `${get("step")}` });
    }
  });
  return list;
}

export default defineWidget<Traits>("review", frameCss + legendCss + css, (context) => {
  const { root, get, set, send, watch, embed } = context;
  const go = (step: number) =>
    set("step", Math.max(0, Math.min(get("_report").moves.length, step)));
  const [board, key] = [h("div", { class: "seat" }), h("div")];
  const everyMove = toggle("Show every move's value", (on) => set("every_move", on));
  embed("board", board);
  watch(["every_move", "_moment"], () => {
    const { legend } = get("_moment");
    everyMove.show(get("every_move"));
    key.hidden = !legend || !get("every_move");
    fill(key, legend && colourKey(legend));
  });

  const panel = h("div", { class: "panel" }, ...verdict(context, go), mistakes(context, go));
  panel.append(everyMove.element, key);
  root.append(
    h("div", { class: "card frame" }, heading(context), graph(context, go), board, panel),
    opened(context, "retry", "Another try", () => send("close_retry")),
  );
});
