/** Copying, downloading and loading a game's record. */

import { button } from "../shared/controls";
import { download, h } from "../shared/dom";
import type { Play } from "./state";

export function recordSheet({ get, set, send, watch, on }: Play) {
  const text = h("textarea", {
    rows: 8,
    spellcheck: "false",
    "aria-label": "Game record",
    placeholder: "Paste a record, a list of moves or a board here.",
  });
  const said = h("span", { class: "soft", role: "status" });

  const fits = (size: number) => {
    const { maxInput } = get("_facts");
    if (size > maxInput)
      set(
        "error",
        `That is too large to be a game: the limit is ${maxInput.toLocaleString("en")} bytes.`,
      );
    return size <= maxInput;
  };
  const chooser = h("input", {
    type: "file",
    hidden: true,
    async onchange() {
      const file = chooser.files?.[0];
      if (file && fits(file.size)) {
        // As bytes, so that Python works out the encoding just as nf.load does.
        const bytes = new Uint8Array(await file.arrayBuffer());
        send("load", {
          text: Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""),
          as_bytes: true,
        });
      }
      chooser.value = "";
    },
  });
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(get("_game").record);
      said.textContent = "Copied.";
    } catch {
      text.select();
      said.textContent =
        "This page may not use the clipboard. The text is selected for you to copy.";
    }
  });
  const save = button("Download", () => download("ninefold-game.txt", get("_game").record));
  const element = h(
    "div",
    { class: "record", hidden: true },
    text,
    h(
      "div",
      { class: "row" },
      copy,
      save,
      button(
        "Load this text",
        () => fits(text.value.length) && send("load", { text: text.value, as_bytes: false }),
      ),
      button("Load a file…", () => chooser.click()),
      chooser,
      said,
    ),
  );

  let shown = "";
  watch(["_game", "phase"], () => {
    const inMenu = get("phase") === "menu";
    copy.hidden = save.hidden = inMenu || !get("_game").record;
    const record = inMenu ? "" : get("_game").record;
    // What someone has pasted stays, even if the computer moves meanwhile.
    if (text.value === shown) text.value = record;
    shown = record;
    said.textContent = inMenu ? "" : get("_game").noRecord;
  });
  on("loaded", () => {
    element.hidden = true;
  });

  const opener = (label: string, kind = "") =>
    button(
      label,
      () => {
        element.hidden = !element.hidden;
        text.value = shown;
        if (!element.hidden) element.scrollIntoView({ block: "nearest" });
      },
      { class: kind },
    );
  return { element, opener };
}
