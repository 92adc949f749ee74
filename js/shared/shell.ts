/** The frame round every widget: shadow DOM, the page's theme, and Jupyter's keyboard. */

import { h } from "./dom";
import theme from "./theme.css";

function pageIsDark(): boolean {
  const { body, documentElement } = document;
  if (body.dataset.jpThemeLight) return body.dataset.jpThemeLight === "false";
  return /dark/.test(`${body.className} ${documentElement.className} ${body.dataset.theme}`);
}

/** Returns the element to build in. It fires "themechange" when the page's theme changes. */
export function shell(el: HTMLElement, name: string, css: string, signal: AbortSignal) {
  const root = h("div", { class: `root ${name}` });
  const host = h("div", { class: `ninefold ninefold-${name}`, "data-lm-suppress-shortcuts": true });
  host.attachShadow({ mode: "open" }).append(h("style", {}, theme + css), root);
  el.append(host);

  const followTheme = () => {
    const wanted = pageIsDark() ? "dark" : "light";
    if (host.dataset.theme === wanted) return;
    host.dataset.theme = wanted;
    root.dispatchEvent(new Event("themechange"));
  };
  followTheme();
  const observer = new MutationObserver(followTheme);
  for (const page of [document.body, document.documentElement]) {
    observer.observe(page, { attributes: true });
  }

  // The widget keeps its keys from Jupyter, all but those that save and that run a cell.
  const shareKeys = (event: KeyboardEvent) => {
    const command = event.ctrlKey || event.metaKey;
    const jupyters =
      event.key === "Enter" ? command || event.shiftKey : command && event.key === "s";
    host.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
  };
  addEventListener("keydown", shareKeys, { capture: true, signal });

  signal.addEventListener("abort", () => {
    observer.disconnect();
    host.remove();
  });
  return root;
}
