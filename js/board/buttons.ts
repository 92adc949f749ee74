/** What a game has beside its cells: a picture or text of its own, and moves with no cell. */

import { button } from "../shared/controls";
import { assign, fill, h, svgImage } from "../shared/dom";
import type { Context } from "../shared/widget";
import type { MoveButton, Traits } from "./state";

export function figure({ get, watch }: Context<Traits>): HTMLElement {
  const element = h("div", { class: "figure" });
  watch(["_shown"], () => {
    const { figure: own } = get("_shown");
    element.hidden = !own;
    fill(
      element,
      own && (own.svg ? svgImage(own.svg, own.text) : own.text && h("pre", {}, own.text)),
      own?.notice && h("p", { class: "soft" }, own.notice),
    );
  });
  return element;
}

function dress(element: Element, { name, label, colour, ink, proven, best, note }: MoveButton) {
  const style = colour && `background:${colour};color:${ink}`;
  fill(
    assign(element, { style, title: note, "data-best": best }),
    h("span", {}, name, best && " ★"),
    label && h("b", { class: proven && "proven" }, label),
  );
}

export function moveButtons({ get, send, watch }: Context<Traits>): HTMLElement {
  const list = h("div", { class: "buttons", role: "group", "aria-label": "Moves to play" });
  const press = (index: number) => (event?: MouseEvent) => {
    // The second half of a double click would land on a move of the next position.
    if (get("clicks") === "off" || (event?.detail ?? 0) > 1) return;
    send("press", { button: index, serial: get("_shown").serial });
  };
  watch(["_shown", "clicks"], () => {
    const { buttons } = get("_shown");
    const hadFocus = list.matches(":focus-within");
    // Buttons are reused, and never truly disabled, so that the keyboard keeps its place.
    while (list.children.length > buttons.length) list.lastElementChild?.remove();
    while (list.children.length < buttons.length)
      list.append(button(null, press(list.children.length)));
    buttons.forEach((each, index) => {
      dress(assign(list.children[index], { "aria-disabled": get("clicks") === "off" }), each);
    });
    list.hidden = !buttons.length;
    assign(list, { "data-painted": buttons.some((each) => each.label) });
    if (hadFocus && !list.matches(":focus-within")) list.querySelector("button")?.focus();
  });
  return list;
}
