/** The move list. Any move can be clicked to go back, or forward again, to it. */

import { button } from "../shared/controls";
import { assign, h } from "../shared/dom";
import type { Play } from "./state";

export function moveList({ get, send, watch, signal }: Play): HTMLElement {
  const list = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  const entry = (played: number) => button(null, () => send("go_to", { played }));

  // Scrolls the list alone: scrollIntoView would move the notebook too.
  const showCurrent = () => {
    const current = list.children[get("_game").played - 1] as HTMLElement | undefined;
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  };
  const resized = new ResizeObserver(showCurrent);
  resized.observe(list);
  signal.addEventListener("abort", () => resized.disconnect());

  // One tab stop for the whole list; the arrows walk it.
  list.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const entries = [...list.children] as HTMLElement[];
    const next = entries[entries.indexOf(event.target as HTMLElement) + step];
    next?.focus();
    next?.click();
  });

  watch(["_game"], () => {
    const { line, played } = get("_game");
    while (list.children.length > line.length) list.lastElementChild?.remove();
    while (list.children.length < line.length) list.append(entry(list.children.length + 1));
    const longest = Math.max(0, ...line.map(([name]) => name.length));
    list.style.setProperty("--columns", `${longest <= 4 ? 4 : longest <= 12 ? 2 : 1}`);
    line.forEach(([name, side], index) => {
      assign(list.children[index], {
        class: `quiet ${side.toLowerCase()}${index < played ? "" : " undone"}`,
        "data-number": index + 1,
        "aria-label": `Move ${index + 1}: ${side} ${name}`,
        "aria-current": index + 1 === played,
        tabindex: index + 1 === Math.max(played, 1) ? 0 : -1,
      }).textContent = name;
    });
    showCurrent();
  });
  return list;
}
