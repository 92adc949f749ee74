/** What the colours on a board mean. Its data is `pictures.colour_scale.Legend`. */

import { h } from "../shared/dom";

export interface Legend {
  title: string;
  source: string;
  ramp: string[];
  ticks: string[];
  keys: [colour: string, label: string, meaning: string][];
  starred: string;
}

export function colourKey({ ramp, ticks, keys, starred }: Legend): HTMLElement {
  const swatch = (colour: string, label: string) =>
    colour
      ? h("span", { class: "swatch", style: `background:${colour}` }, h("b", {}, label))
      : h("b", { class: "swatch" }, label);
  const gradient = `background:linear-gradient(to right,${ramp.join()})`;
  return h(
    "div",
    { class: "legend" },
    ramp.length > 0 && h("div", { class: "ramp", style: gradient }),
    ramp.length > 0 && h("div", { class: "ticks" }, ...ticks.map((tick) => h("span", {}, tick))),
    ...keys.map(([colour, label, meaning]) =>
      h("div", { class: "key" }, swatch(colour, label), meaning),
    ),
    starred && h("div", { class: "key" }, h("span", { class: "swatch star" }, "★"), starred),
  );
}

export function spinner(): HTMLElement {
  return h("span", { class: "spinner", "aria-hidden": true });
}
