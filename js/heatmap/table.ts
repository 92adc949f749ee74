/** Every move in a row: on Ultimate, with the forcing rule's part in its value. */

import { button } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import type { Context } from "../shared/widget";
import type { Traits } from "./state";

export function moveTable({ get, send, watch }: Context<Traits>): HTMLElement {
  const [head, body, sum] = [h("thead"), h("tbody"), h("span", { class: "soft small sum" })];
  const split = button("Work out gains and costs", () => send("split"));

  const cell = (text: string, column: string) =>
    text === "free move"
      ? h("td", { class: column === "sends to" && "warning" }, column === "sends to" && "⚠ ", text)
      : h("td", {}, text);

  let drawn = "";
  watch(["_panel", "_busy"], () => {
    const { columns, rows, standing, canSplit, selected } = get("_panel");
    sum.textContent = standing && `value = standing (${standing}) + gain − cost`;
    split.hidden = !canSplit || !!get("_busy");
    // Rebuilding unchanged rows would take the keyboard's focus away.
    const wanted = JSON.stringify(rows);
    if (wanted !== drawn) {
      drawn = wanted;
      const used = (i: number) => i < 2 || rows.some(({ cells }) => cells[i]);
      const titles = columns.map((name, i) => used(i) && h("th", { scope: "col" }, name));
      fill(head, h("tr", {}, ...titles, h("td")));
      fill(
        body,
        ...rows.map(({ index, cells: [name, ...rest], best }) => {
          const open = (event: Event) => {
            event.stopPropagation();
            send("open_search", { index });
          };
          const label = `Open the search of ${name}`;
          return h(
            "tr",
            { "data-index": index, onclick: () => send("select", { index }) },
            h("th", { scope: "row" }, h("button", { class: "quiet" }, name, best && " ★")),
            ...rest.map((text, i) => used(i + 1) && cell(text, columns[i + 1])),
            h(
              "td",
              {},
              h("button", { class: "quiet", onclick: open, "aria-label": label }, "Search"),
            ),
          );
        }),
      );
    }
    for (const row of body.rows) {
      assign(row, { "aria-current": row.dataset.index === `${selected}` });
    }
  });

  return h(
    "details",
    { class: "wide moves", open: true },
    h("summary", {}, h("span", { class: "caption" }, "Every move"), sum),
    h("div", { class: "scroll" }, h("table", {}, head, body)),
    split,
  );
}
