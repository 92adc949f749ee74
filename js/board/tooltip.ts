/** A cell's note, placed where it hides neither the cell nor its arrows if there is room. */

import { fill, h } from "../shared/dom";
import type { Frame, Point, Projection } from "./state";

export function tooltip() {
  const element = h("div", { class: "tooltip", role: "tooltip", hidden: true });
  return {
    element,
    draw({ grid, shown, width, height }: Frame, projection: Projection, focus: number | null) {
      const note = focus === null ? undefined : shown.notes[focus];
      const detail = note?.text ? note.text.split("\n") : [];
      // A host with room of its own for the note cancels this event.
      const offer = { detail, bubbles: true, composed: true, cancelable: true };
      const taken = !element.dispatchEvent(new CustomEvent("ninefold-note", offer));
      element.hidden = taken || !detail.length;
      if (focus === null || !note || element.hidden) return;
      const [heading, ...lines] = detail;
      fill(element, h("b", {}, heading), ...lines.map((line) => h("div", {}, line)));

      const [w, tall] = [element.offsetWidth, element.offsetHeight];
      const cell = projection.project(grid.centres[focus]);
      const gap = 0.7 * projection.scale(grid.centres[focus]);
      const keepClear = note.arrows.flatMap(({ start, end }) =>
        [0.25, 0.5, 0.75, 1].map((t) =>
          projection.project([
            start[0] + t * (end[0] - start[0]),
            start[1] + t * (end[1] - start[1]),
          ]),
        ),
      );
      const lefts = [cell[0] + gap, cell[0] - gap - w, 0, width - w];
      const tops = [cell[1] + gap, cell[1] - gap - tall, 0, height - tall];
      const places = lefts.flatMap((left) =>
        tops.map(
          (top): Point => [
            Math.max(0, Math.min(left, width - w)),
            Math.max(0, Math.min(top, height - tall)),
          ],
        ),
      );
      const cost = ([left, top]: Point) => {
        const covers = ([x, y]: Point) =>
          Math.abs(x - left - w / 2) < w / 2 + 0.9 * gap &&
          Math.abs(y - top - tall / 2) < tall / 2 + 0.9 * gap;
        const far = Math.hypot(left + w / 2 - cell[0], top + tall / 2 - cell[1]) / width;
        return 100 * Number(covers(cell)) + keepClear.filter(covers).length + far;
      };
      const [left, top] = places.reduce((best, each) => (cost(each) < cost(best) ? each : best));
      element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
    },
  };
}
