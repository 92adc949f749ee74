/** Keeping the keys with the explorer, whatever was last clicked. */

/** The board and the speed menu keep only the keys that they need, which a remote does not send. */
export function listenForKeys(
  root: HTMLElement,
  board: HTMLElement,
  press: (event: KeyboardEvent) => boolean,
) {
  root.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as HTMLElement;
    const isTheirs =
      ((board.contains(target) || target.matches("select")) &&
        /^(Arrow.*|Home|End| )$/.test(key)) ||
      (key === " " && target.matches("button, [type=checkbox]"));
    if (ctrlKey || metaKey || altKey || isTheirs || !press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** After a click in one of `parts`, or a choice from a menu, every key steps again. */
export function keepFocusAfterClicks(root: HTMLElement, parts: HTMLElement[]) {
  let isPointing = false;
  const takeFocus = () => root.focus({ preventScroll: true });
  root.addEventListener("pointerdown", () => (isPointing = true), true);
  root.addEventListener("keydown", () => (isPointing = false), true);
  root.addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) takeFocus();
  });
  for (const part of parts) {
    // A button of ours may be redrawn away with the focus in it. The live board's stay.
    const onclick = () => (isPointing || !part.matches(".live")) && takeFocus();
    part.addEventListener("click", onclick, true);
  }
}
