/** A further widget that opens under this one. */

import { iconButton } from "../shared/controls";
import { h, prefersStillness } from "../shared/dom";
import type { Context } from "../shared/widget";

export function opened<Traits>(
  { get, watch, embed, on }: Context<Traits>,
  trait: keyof Traits & string,
  title: string,
  close: () => void,
): HTMLElement {
  const slot = h("div");
  const heading = h(
    "div",
    { class: "row spread" },
    h("span", { class: "caption" }, title),
    iconButton(`Close: ${title}`, "M6 6l12 12M18 6L6 18", close),
  );
  const section = h("section", { class: "opened" }, heading, slot);
  embed(trait, slot);
  watch([trait], () => {
    section.hidden = !get(trait);
  });
  on("opened", () => {
    heading.style.scrollMarginBottom = "min(40vh, 300px)";
    heading.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  });
  return section;
}
