/** "Why that move?": the short answer beside a board, and one click further, the tree. */

import { scrollOnArrival } from "../shared/arrival";
import { button, mark } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import { defineWidget } from "../shared/widget";
import css from "./why.css";

interface Row {
  name: string;
  label: string;
  text: string;
  line: string;
}

interface Traits {
  board: string;
  explorer: string | null;
  _busy: string;
  _answer: {
    title: string;
    side: string;
    source: string;
    /** The move played, then others. */
    rows: Row[];
    asked: number;
    /** Which search scored the others, if not the one that chose; null until it has. */
    scoredAfterwards: string | null;
    tree: string;
  };
}

const expected = (line: string) => line && h("p", { class: "soft line" }, `Expected: ${line}`);

export default defineWidget<Traits>("why", css, ({ root, get, send, watch, embed, signal }) => {
  const [board, explorer] = [h("div", { class: "place" }), h("div")];
  const [title, answer] = [h("h2"), h("div", { class: "answer" })];
  const others = h("div", { class: "others", role: "group", "aria-label": "Other moves" });
  const refutation = h("div", { class: "refutation", "aria-live": "polite" });
  const footnote = h("p", { class: "soft footnote" });
  const showTree = scrollOnArrival(explorer, root, signal);
  const tree = button(null, () => {
    if (!get("explorer")) showTree();
    send(get("explorer") ? "close_tree" : "open_tree");
  });
  const invitation = h("p", { class: "caption" }, "Why not…? Pick one, or click the board");
  const words = h("div", { class: "words" }, answer, invitation, others, refutation, footnote);
  const card = h("div", { class: "card" }, board, words);
  root.append(h("header", {}, title, tree), card, explorer);
  embed("board", board);
  embed("explorer", explorer);

  watch(["_answer"], () => {
    const { title: question, side, source, rows, asked, scoredAfterwards } = get("_answer");
    const [played, ...rest] = rows;
    fill(title, mark(side), h("span", {}, question));
    fill(
      answer,
      h("p", { class: "soft source" }, source),
      h("p", {}, played.text),
      expected(played.line),
    );
    const hadFocus = others.matches(":focus-within");
    fill(
      others,
      ...rest.map(({ name, label }, index) => {
        const chip = button(null, () => send("ask", { row: index + 1 }));
        assign(chip, { "aria-pressed": index + 1 === asked });
        return fill(chip, h("b", {}, name), h("span", { class: "soft" }, label));
      }),
    );
    if (hadFocus) others.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    const other = rest[asked - 1];
    fill(refutation, other && h("p", {}, other.text), other && expected(other.line));
    invitation.hidden = !rest.length;
    refutation.hidden = !other;
    footnote.textContent =
      scoredAfterwards === null
        ? "Scoring the other moves…"
        : scoredAfterwards &&
          `These moves were scored afterwards, by another search (${scoredAfterwards}).`;
  });
  watch(["_answer", "_busy", "explorer"], () => {
    card.hidden = !!get("explorer");
    tree.textContent = get("_busy") || (card.hidden ? "Back to the answer" : get("_answer").tree);
    tree.hidden = !get("_answer").tree;
    tree.classList.toggle("primary", !card.hidden);
  });
});
