/** The browser's half of `ninefold.widgets.exercise`. */

import { button } from "../shared/controls";
import { fill, h } from "../shared/dom";
import { defineWidget } from "../shared/widget";
import css from "./exercise.css";
import { type Attempt, exerciseTree, type Feedback, type TreeNode } from "./tree";

interface Traits {
  _question: { title: string; convention: string; nodes: TreeNode[] };
  _values: Attempt["values"];
  _cuts: Attempt["cuts"];
  _feedback: Feedback[];
}

const TASK = "Type the value that each node returns, and click each branch that is pruned.";

export default defineWidget<Traits>("exercise", css, ({ root, get, set, send, watch }) => {
  const { title, convention, nodes } = get("_question");
  const attempt = (): Attempt => ({ values: get("_values"), cuts: get("_cuts") });
  const tree = exerciseTree(nodes, {
    write: (key, value) => set("_values", { ...get("_values"), [key]: value }),
    cut(key) {
      const cuts = get("_cuts");
      set("_cuts", cuts.includes(key) ? cuts.filter((cut) => cut !== key) : [...cuts, key]);
    },
  });
  const check = () => send("check", attempt());
  const clear = () => {
    set("_values", {});
    set("_cuts", []);
  };
  tree.element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) check();
  });

  const score = h("strong", { class: "score", role: "status" });
  const remarks = h("div", { class: "remarks" });
  const remark = (item: Feedback) =>
    h(
      "li",
      {
        "data-mark": item.right ? "right" : "wrong",
        onpointerenter: () => tree.point(item),
        onpointerleave: () => tree.point(null),
      },
      h("b", { role: "img", "aria-label": item.right ? "Right" : "Wrong" }, item.right ? "✓" : "✗"),
      item.text,
    );

  watch(["_values", "_cuts", "_feedback"], () => {
    const feedback = get("_feedback");
    const right = feedback.filter((item) => item.right);
    const wrong = feedback.filter((item) => !item.right);
    tree.show(attempt(), feedback);
    tree.point(null);
    const tally = `${right.length} of ${feedback.length} right`;
    score.textContent = feedback.length ? (wrong.length ? tally : `${tally}. Well done!`) : "";
    score.dataset.mark = wrong.length ? "" : "right";
    fill(
      remarks,
      wrong.length > 0 && h("ul", {}, ...wrong.map(remark)),
      right.length > 0 &&
        h("details", {}, h("summary", {}, "What you got right"), h("ul", {}, ...right.map(remark))),
    );
  });

  root.append(
    h(
      "div",
      { class: "card" },
      h("h3", {}, title),
      h("p", {}, TASK),
      h("p", { class: "soft" }, convention),
      tree.element,
      h(
        "div",
        { class: "row" },
        button("Check", check, { class: "primary" }),
        button("Clear", clear),
        score,
      ),
      remarks,
    ),
  );
});
