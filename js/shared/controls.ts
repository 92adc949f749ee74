/** The buttons and switches that every widget uses. */

import { type Attributes, assign, type Child, h, svg } from "./dom";

/** A stroked icon from a path on a 24 × 24 grid. */
export function icon(path: string): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: path }),
  );
}

/** A small X or O in its player's colour. */
export function mark(side: string): SVGSVGElement {
  const path = side === "X" ? "M5 5l14 14M19 5L5 19" : "M12 4a8 8 0 100 16 8 8 0 000-16z";
  return assign(icon(path), { class: `icon mark ${side.toLowerCase()}` });
}

export function button(label: Child, onclick: () => void, more: Attributes = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

export function iconButton(label: string, path: string, onclick: () => void) {
  return button(icon(path), onclick, { class: "quiet square", title: label, "aria-label": label });
}

export interface Control<T> {
  element: HTMLElement;
  show(value: T): void;
}

/** An on-off switch with its label. */
export function toggle(label: string, onchange: (on: boolean) => void): Control<boolean> {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => onchange(input.checked),
  });
  return {
    element: h("label", { class: "toggle" }, input, label),
    show(on) {
      input.checked = on;
    },
  };
}

/** A row of choices of which one is pressed. */
export function choice<T>(
  label: string,
  options: readonly (readonly [T, Child])[],
  onchange: (value: T) => void,
): Control<T> {
  const buttons = options.map(([value, text]) => button(text, () => onchange(value)));
  return {
    element: h("div", { class: "choice", role: "group", "aria-label": label }, ...buttons),
    show(chosen) {
      options.forEach(([value], i) => {
        assign(buttons[i], { "aria-pressed": value === chosen });
      });
    },
  };
}
