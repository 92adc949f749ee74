/** Element builders. Strings always become text, never markup. */

export type Child = Node | string | null | undefined | false;
type Value = string | number | boolean | null | undefined;
// biome-ignore lint/suspicious/noExplicitAny: each listener names its own event type
export type Attributes = Record<string, Value | ((event: any) => void)>;

const SVG = "http://www.w3.org/2000/svg";

/** Sets attributes; `onclick` and the like add listeners, and null or false removes. */
export function assign<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value == null || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
  return element;
}

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
  return element;
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS(SVG, tag);
  return fill(assign(element, attributes), ...children);
}

/** As an image, a game's own drawing can run no script and touch no style of ours. */
export function svgImage(markup: string, alt?: string): HTMLImageElement {
  // A notebook draws SVG that has no namespace, but an image does not.
  const named = markup.includes("xmlns=") ? markup : markup.replace("<svg", `<svg xmlns="${SVG}"`);
  return h("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(named)}`, alt });
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function download(name: string, text: string, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
