/** The standings and the cross-table. Every name and cell leads to its games. */

import { button } from "../shared/controls";
import { type Child, h } from "../shared/dom";
import type { Filter, Standing, Tables } from "./state";

type ShowGames = (filter: Partial<Filter>) => void;

function pointsText(points: number): string {
  return points % 1 ? `${Math.floor(points) || ""}½` : `${points}`;
}

function link(label: string, title: string, onclick: () => void) {
  return button(label, onclick, { class: "link", title });
}

function entrant({ rank, name }: Standing, showGames: ShowGames): Child[] {
  return [
    h("td", { class: "soft" }, `${rank}`),
    h(
      "th",
      { class: "name", scope: "row" },
      link(name, `Games of ${name}`, () => showGames({ name })),
    ),
  ];
}

export function standingsTable({ standings }: Tables, showGames: ShowGames): HTMLElement {
  const lowest = Math.min(...standings.map((line) => line.interval[0]));
  const highest = Math.max(...standings.map((line) => line.interval[1]));
  const percent = (rating: number) => (100 * (rating - lowest)) / (highest - lowest);
  const row = (line: Standing) => {
    const { name, rating, forfeits } = line;
    const [low, high] = line.interval;
    const showForfeits = () => showGames({ name, forfeits: true });
    return h(
      "tr",
      {},
      ...entrant(line, showGames),
      h("td", { class: "points" }, pointsText(line.points)),
      ...[line.wins, line.draws, line.losses].map((n) => h("td", { class: "extra" }, `${n}`)),
      h("td", { class: "forfeit" }, forfeits > 0 && link(`${forfeits}`, "Why?", showForfeits)),
      h(
        "td",
        {},
        rating.toFixed(0),
        h("span", { class: "soft margin" }, ` ± ${(high - rating).toFixed(0)}`),
      ),
      h(
        "td",
        { class: "interval extra", title: `${low.toFixed(0)} to ${high.toFixed(0)}` },
        h("i", { style: `margin-left:${percent(low)}%;width:${percent(high) - percent(low)}%` }),
      ),
    );
  };
  const headings = [
    ["#", ""],
    ["Entrant", "name"],
    ["Points", ""],
    ["Won", "extra"],
    ["Drawn", "extra"],
    ["Lost", "extra"],
    ["Forfeits", ""],
    ["Rating", "rating"],
    ["95% interval", "interval extra"],
  ].map(([text, kind]) => h("th", { class: `caption ${kind}`, scope: "col" }, text));
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...standings.map(row)),
  );
}

export function crossTable({ standings, cross }: Tables, showGames: ShowGames): HTMLElement {
  const cell = (name: string, opponent: string, [taken, given]: [number, number]) => {
    if (taken + given === 0) return h("td", { class: "soft" }, name === opponent ? "·" : "–");
    const lead = (taken - given) / (taken + given);
    const tint = `--tint:var(--${lead > 0 ? "ahead" : "behind"});--lead:${Math.abs(lead) * 45}%`;
    const title = `${name} ${pointsText(taken)}, ${opponent} ${pointsText(given)}`;
    return h(
      "td",
      { class: "met", style: tint },
      link(pointsText(taken), title, () => showGames({ name, opponent })),
    );
  };
  const heading = ({ rank, name }: Standing) =>
    h("th", { class: "slanted", scope: "col", title: name }, h("span", {}, `${rank} ${name}`));
  return h(
    "table",
    { class: "cross" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { colspan: 2, class: "caption name" }, "Points against"),
        ...standings.map(heading),
      ),
    ),
    h(
      "tbody",
      {},
      ...standings.map((line, i) =>
        h(
          "tr",
          {},
          ...entrant(line, showGames),
          ...standings.map((other, j) => cell(line.name, other.name, cross[i][j])),
        ),
      ),
    ),
  );
}
