/** The coach: two switches, an evaluation bar and a hint. */

import { colourKey, type Legend, spinner } from "../heatmap/legend";
import legendCss from "../heatmap/legend.css";
import { mark, toggle } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import { defineWidget } from "../shared/widget";
import css from "./coach.css";

interface Traits {
  heatmap: boolean;
  hint: boolean;
  _thinking: boolean;
  /** `outlook` runs from 1, when X has won, to -1. */
  _opinion: { outlook?: number; verdict?: string; source?: string; hint?: string; legend?: Legend };
}

export default defineWidget<Traits>("coach", legendCss + css, ({ root, get, set, watch }) => {
  const heatmap = toggle("Heatmap", (on) => set("heatmap", on));
  const hint = toggle("Hint", (on) => set("hint", on));
  const share = h("div", { class: "share" });
  const meter = h("div", { class: "meter", role: "meter", "aria-label": "Evaluation" }, share);
  assign(meter, { "aria-valuemin": -1, "aria-valuemax": 1 });
  const [verdict, wheel, key] = [h("b", { class: "verdict" }), spinner(), h("div")];
  const source = h("div", { class: "soft source" });
  const advice = h("p", { class: "advice", "aria-live": "polite" });
  const opinion = h(
    "div",
    { class: "opinion" },
    h("div", { class: "scale" }, mark("X"), meter, mark("O")),
    h("div", {}, h("div", { class: "row" }, verdict, wheel), source),
    key,
    advice,
  );
  root.append(h("div", { class: "row switches" }, heatmap.element, hint.element), opinion);

  watch(["heatmap", "hint", "_opinion", "_thinking"], () => {
    const now = get("_opinion");
    heatmap.show(get("heatmap"));
    hint.show(get("hint"));
    opinion.hidden = !get("heatmap") && !get("hint");
    share.style.width = `${50 + 50 * (now.outlook ?? 0)}%`;
    assign(meter, { "aria-valuenow": now.outlook ?? 0, "aria-valuetext": now.verdict });
    verdict.textContent = now.verdict ?? "Looking…";
    source.textContent = now.source ?? "";
    wheel.hidden = !get("_thinking");
    advice.hidden = !get("hint");
    advice.textContent = now.hint ?? "";
    key.hidden = !get("heatmap");
    // Between opinions the old key only holds its place, so that the panel does not jump.
    key.style.visibility = now.legend ? "" : "hidden";
    if (now.legend) fill(key, colourKey({ ...now.legend, starred: "" }));
  });
});
