/** The tree to fill in: an SVG of the static picture's shapes, under real inputs and buttons. */

import { assign, h, svg } from "../shared/dom";
import { layOut } from "../shared/tree_layout";

export interface TreeNode {
  key: string;
  parent: string | null;
  level: number;
  letter: string | null;
  leaf: string | null;
  branch: string | null;
}

export interface Attempt {
  values: Record<string, string>;
  cuts: string[];
}

export interface Feedback {
  key: string;
  about: "value" | "branch";
  right: boolean;
  text: string;
}

interface Handlers {
  write(key: string, value: string): void;
  cut(key: string): void;
}

const GUTTER = 52;
const TOP = 36;
const PITCH = 104;
/** From a node's middle up to the button on its branch. */
const STEM = 40;

function measure(nodes: TreeNode[]) {
  const leafWidth = Math.max(32, ...nodes.map((node) => 12 + 9 * (node.leaf?.length ?? 0)));
  // An inner node has its letter beside it.
  const breadth = (node: TreeNode) => (node.letter ? 76 : leafWidth + 6);
  const children = (node: TreeNode) => nodes.filter((child) => child.parent === node.key);
  const placed = layOut(nodes[0], children, breadth, 10);
  const left = Math.min(...placed.map(({ item, x }) => x - breadth(item) / 2));
  const right = Math.max(...placed.map(({ item, x }) => x + breadth(item) / 2));
  const xs = new Map(placed.map(({ item, x }) => [item.key, GUTTER + x - left]));
  const levels = Math.max(...nodes.map((node) => node.level));
  const [width, height] = [GUTTER + right - left + 10, TOP + PITCH * levels + 28];
  return { xs, leafWidth, levels, width, height };
}

export function exerciseTree(nodes: TreeNode[], handlers: Handlers) {
  const { xs, leafWidth, levels, width, height } = measure(nodes);
  const yOf = (level: number) => TOP + PITCH * level;
  const at = (x: number, y: number) => `left:${(100 * x) / width}%;top:${(100 * y) / height}%`;
  const branches = svg("g");
  const shapes = svg("g");
  const controls = h("div");

  for (let level = 0; level < levels; level++) {
    const side = level % 2 ? "o" : "x";
    shapes.append(
      svg("text", { class: `level ${side}`, x: 4, y: yOf(level) }, level % 2 ? "MIN" : "MAX"),
    );
  }

  // Depth first, so that Tab follows the search.
  const depthFirst = (node: TreeNode): TreeNode[] => [
    node,
    ...nodes.filter((child) => child.parent === node.key).flatMap(depthFirst),
  ];
  const parts = depthFirst(nodes[0]).map((node) => {
    const [x, y] = [xs.get(node.key) ?? 0, yOf(node.level)];
    const way = node.level % 2 ? 1 : -1;
    const half = leafWidth / 2;
    const outline = node.letter
      ? `M-24 ${-15 * way}H24V${12 * way}L0 ${24 * way}L-24 ${12 * way}Z`
      : `M${-half} -15H${half}V15H${-half}Z`;
    const shape = svg(
      "g",
      { class: `node ${node.letter ? (way > 0 ? "o" : "x") : "leaf"}`, "data-key": node.key },
      svg("path", { d: outline }),
      svg(
        "text",
        node.letter ? { class: "letter", x: 29 } : { class: "number" },
        node.letter ?? node.leaf,
      ),
    );
    shapes.append(assign(shape, { transform: `translate(${x} ${y})` }));

    let branch: SVGPathElement | undefined;
    let scissors: HTMLButtonElement | undefined;
    if (node.parent !== null) {
      const [x0, y0] = [xs.get(node.parent) ?? 0, yOf(node.level - 1) + 14];
      const d = `M${x0} ${y0}C${x0} ${y0 + 32} ${x} ${y0 + 6} ${x} ${y - STEM}V${y - 14}`;
      const onclick = () => scissors?.disabled || handlers.cut(node.key);
      branch = svg("path", { class: "branch", d });
      branches.append(branch, svg("path", { class: "reach", d, onclick }));
      const label = `Cut ${node.branch}`;
      const named = { "aria-label": label, title: label, "data-key": node.key };
      scissors = h("button", { type: "button", style: at(x, y - STEM), onclick, ...named }, "✕");
      controls.append(scissors);
    }
    let input: HTMLInputElement | undefined;
    if (node.letter) {
      input = h("input", {
        "aria-label": `Value of ${node.letter}`,
        "data-key": node.key,
        placeholder: "?",
        maxlength: 12,
        autocomplete: "off",
        spellcheck: "false",
        style: at(x, y),
        oninput: () => handlers.write(node.key, input?.value ?? ""),
      });
      controls.append(input);
    }
    return { key: node.key, shape, branch, scissors, input };
  });

  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}` }, branches, shapes);
  const sheet = h("div", { class: "sheet", style: `--width:${width}` }, drawing, controls);

  function show({ values, cuts }: Attempt, feedback: Feedback[]) {
    const verdict = (key: string, about: string) => {
      const item = feedback.find((each) => each.key === key && each.about === about);
      return { "data-mark": item && (item.right ? "right" : "wrong") };
    };
    for (const { key, shape, branch, scissors, input } of parts) {
      const isCut = cuts.includes(key);
      const buried = cuts.some((cut) => key.startsWith(`${cut}.`));
      const skipped = { "data-skipped": isCut || buried };
      assign(shape, { ...skipped, ...verdict(key, "value") });
      if (branch) assign(branch, skipped);
      if (scissors)
        assign(scissors, { "aria-pressed": isCut, disabled: buried, ...verdict(key, "branch") });
      if (!input) continue;
      assign(input, { disabled: isCut || buried, ...verdict(key, "value") });
      if (input.value !== (values[key] ?? "")) input.value = values[key] ?? "";
    }
  }

  function point(item: Feedback | null) {
    for (const { key, shape, scissors } of parts) {
      const here = item?.key === key;
      assign(shape, { "data-pointed": here && item?.about === "value" });
      if (scissors) assign(scissors, { "data-pointed": here && item?.about === "branch" });
    }
  }

  return { element: h("div", { class: "scroller" }, sheet), show, point };
}
