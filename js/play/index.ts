/** The game widget: a board, with the menu or the game's sidebar beside it. */

import { scrollOnArrival } from "../shared/arrival";
import { button } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import { defineWidget } from "../shared/widget";
import { confetti } from "./confetti";
import { menu } from "./menu";
import css from "./play.css";
import { recordSheet } from "./record";
import { sidebar } from "./sidebar";
import { type Sound, sound } from "./sound";
import type { Traits } from "./state";

/** Views of one widget hear the same message, and only the first makes the sound. */
const sounded = new WeakSet<object>();

export default defineWidget<Traits>("play", css, (play) => {
  const { root, get, send, watch, on, embed } = play;
  const [board, panel, scraps] = [h("div"), h("div"), h("div", { class: "confetti" })];
  const focusBoard = () => {
    const stage = board
      .querySelector(".ninefold")
      ?.shadowRoot?.querySelector<HTMLElement>(".stage:not([hidden]), .buttons button");
    stage?.focus({ preventScroll: true });
  };
  const begin = (action: string) => {
    send(action);
    focusBoard();
  };

  const record = recordSheet(play);
  const choices = menu(play, record.opener("Load a game…", "quiet"), begin);
  const beside = sidebar(play, record.opener("Record"), begin);
  const table = h("div", { class: "table" }, board, scraps);
  const showTable = () => table.scrollIntoView({ block: "nearest" });
  const close = button("Close", () => {
    send("close_panel");
    showTable();
  });
  const below = h("div", { class: "below" }, close, panel);
  root.append(h("div", { class: "card" }, table, choices, beside, record.element), below);
  embed("_board", board);
  embed("_panel", panel);

  watch(["phase"], () => {
    const hadFocus = beside.matches(":focus-within");
    assign(root, { "data-phase": get("phase") });
    choices.hidden = get("phase") !== "menu";
    beside.hidden = !choices.hidden;
    if (hadFocus && beside.hidden)
      choices.querySelector<HTMLElement>(".start")?.focus({ preventScroll: true });
    if (get("phase") !== "result") fill(scraps);
  });
  watch(["_panel"], () => {
    below.hidden = !get("_panel");
  });

  on<{ sound: Sound; side: string }>("moved", (move) => {
    if (!get("muted") && !sounded.has(move)) sound(move.sound, move.side);
    sounded.add(move);
    if (move.sound === "win") confetti(scraps);
  });
  on("opened", scrollOnArrival(panel, below, play.signal));
  on("returned", showTable);

  table.addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "redo" : "undo");
  });
});
