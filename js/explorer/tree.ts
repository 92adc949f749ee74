/** A tree that can be panned, zoomed and clicked. It knows nothing of searches. Needs tree.css. */

import { iconButton } from "../shared/controls";
import { assign, fill, h, prefersStillness, svg } from "../shared/dom";
import { layOut } from "../shared/tree_layout";
import { type Pose, steer, zoomed } from "./camera";
import type { Id } from "./data";
import { bottom, breadth, glyph, type Item, top } from "./glyphs";

export type { Item };

interface Point {
  x: number;
  y: number;
}

interface Drawn {
  item: Item;
  parent?: Drawn;
  node: SVGGElement;
  branch: SVGPathElement;
  look: string;
  at: Point;
  from: Point;
  to: Point;
}

export interface Handlers {
  click(item: Item): void;
  fold?(item: Item): void;
}

const GLIDE_MS = 220;
const GUTTER = 46;
const MARGIN = 14;
const TOOLS = 42;
/** Scales, for a view of ordinary height: below the first, a tree is followed rather than fitted. */
const [LEGIBLE, FOLLOWING, LARGEST] = [0.72, 0.92, 1.45];
const ORDINARY_HEIGHT = 460;

export class TreeCanvas {
  readonly element: HTMLElement;
  private branches = svg("g");
  private nodes = svg("g");
  private world = svg("g", {}, this.branches, this.nodes);
  private gutter = svg("g", { class: "gutter" });
  private surface = svg("svg", { class: "surface" }, this.world, this.gutter);
  private followButton: HTMLElement;
  private drawn = new Map<Id, Drawn>();
  private rows: { y: number; text: SVGTextElement }[] = [];
  private size = { width: 0, height: 0 };
  private pose: Pose = { x: 0, y: 0, scale: 1 };
  private chosenScale?: number;
  private following = true;
  private focus?: Id;
  /** Branches curve above this height in a row, then drop straight, so as to cross no node. */
  private rowTop = 0;
  private frame = 0;

  constructor(
    private handlers: Handlers,
    signal: AbortSignal,
  ) {
    const target = "M12 3v4M12 17v4M3 12h4M17 12h4M12 7a5 5 0 100 10 5 5 0 000-10z";
    this.followButton = iconButton("Follow the current node", target, () => {
      this.chosenScale = undefined;
      this.follow(!this.following);
      this.glide(this.aim());
    });
    const tools = h(
      "div",
      { class: "tree-tools" },
      iconButton("Zoom out", "M5 12h14", () => this.zoom(0.8)),
      iconButton("Zoom in", "M5 12h14M12 5v14", () => this.zoom(1.25)),
      iconButton("Fit the tree", "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4", () => {
        this.follow(false);
        this.glide(this.poseAt(this.fittingScale()));
      }),
      this.followButton,
    );
    this.element = h("div", { class: "tree" }, this.surface, tools);
    this.follow(true);
    steer(
      this.surface,
      () => this.pose,
      (pose) => {
        this.follow(false);
        this.glide(pose, true);
      },
    );
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      this.glide(this.aim(), true);
    });
    observer.observe(this.element);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.frame);
    });
  }

  /** Shows a tree, keeping `focus` in view. `rowName` gives the words and class beside a row. */
  draw(root: Item, focus?: Id, rowName?: (item: Item) => [string, string]) {
    const laidOut = layOut(root, (item) => item.children, breadth, 14);
    const items = laidOut.map(({ item }) => item);
    const deepest = Math.max(...items.map(bottom), 44);
    this.rowTop = Math.min(...items.map(top));
    const pitch = deepest + 40 - this.rowTop;

    const before = this.drawn;
    const isFirst = !before.size;
    this.drawn = new Map();
    for (const { item: data, parent, x, level } of laidOut) {
      const y = level * pitch;
      const above = parent ? this.drawn.get(parent.id) : undefined;
      const drawn = before.get(data.id) ?? this.create(data, above?.at ?? { x, y });
      before.delete(data.id);
      this.drawn.set(data.id, Object.assign(drawn, { item: data, parent: above, to: { x, y } }));
      this.dress(drawn);
    }
    for (const gone of before.values()) {
      gone.node.remove();
      gone.branch.remove();
    }
    this.nameRows(rowName);
    this.focus = focus;
    this.glide(this.aim(), isFirst);
  }

  zoom(factor: number) {
    const pose = zoomed(this.pose, factor, this.size.width / 2, this.size.height / 2);
    this.chosenScale = pose.scale;
    this.glide(this.following ? this.aim() : pose);
  }

  private follow(on: boolean) {
    this.following = on;
    assign(this.followButton, { "aria-pressed": on });
  }

  private create(item: Item, at: Point): Drawn {
    const node = svg("g", { "data-id": item.id });
    const drawn = { item, node, branch: svg("path"), look: "", at, from: at, to: at };
    node.addEventListener("click", ({ target }) => {
      if ((target as Element).closest("[data-fold]")) this.handlers.fold?.(drawn.item);
      else this.handlers.click(drawn.item);
    });
    this.nodes.append(node);
    this.branches.append(drawn.branch);
    return drawn;
  }

  private dress(drawn: Drawn) {
    const { item, node, branch } = drawn;
    const look = JSON.stringify({ ...item, children: !!item.children?.length });
    if (look === drawn.look) return;
    drawn.look = look;
    fill(assign(node, { class: `node ${item.shape} ${item.classes ?? ""}` }), ...glyph(item));
    assign(branch, { class: `branch ${item.branch ?? ""}`, "data-to": item.id });
    // Branches share their first stretch, and the marked ones belong on top.
    if (/path|best/.test(item.branch ?? "")) this.branches.append(branch);
  }

  private nameRows(rowName?: (item: Item) => [string, string]) {
    const names = new Map<number, Set<string>>();
    for (const { item, to } of this.drawn.values()) {
      if (!rowName || (item.shape !== "max" && item.shape !== "min")) continue;
      names.set(to.y, (names.get(to.y) ?? new Set()).add(JSON.stringify(rowName(item))));
    }
    this.rows = [...names]
      .filter(([, found]) => found.size === 1)
      .map(([y, [found]]) => {
        const [words, classes] = JSON.parse(found);
        return { y, text: svg("text", { x: 9, class: classes }, words) };
      });
    fill(this.gutter, ...this.rows.map((row) => row.text));
  }

  private bounds(all = [...this.drawn.values()]) {
    return {
      left: Math.min(...all.map(({ item, to }) => to.x - breadth(item) / 2)),
      right: Math.max(...all.map(({ item, to }) => to.x + breadth(item) / 2)),
      top: Math.min(...all.map(({ item, to }) => to.y + top(item) - 12)),
      bottom: Math.max(...all.map(({ to }) => to.y + 46)),
    };
  }

  private get magnification() {
    return Math.max(1, this.size.height / ORDINARY_HEIGHT) ** 0.7;
  }

  private fittingScale(): number {
    const box = this.bounds();
    return Math.min(
      (this.size.width - GUTTER - TOOLS) / (box.right - box.left),
      (this.size.height - 2 * MARGIN) / (box.bottom - box.top),
      LARGEST * this.magnification,
    );
  }

  private aim(): Pose {
    if (!this.following || !this.drawn.size || !this.size.width) return this.pose;
    const fit = this.fittingScale();
    const legible = fit >= LEGIBLE * this.magnification || this.focus === undefined;
    return this.poseAt(this.chosenScale ?? (legible ? fit : FOLLOWING * this.magnification));
  }

  /** Centres what fits. Otherwise centres the focus and its family, short of showing a void. */
  private poseAt(scale: number): Pose {
    const box = this.bounds();
    const focus = this.drawn.get(this.focus ?? "");
    const head = focus?.item.children?.length ? focus : (focus?.parent ?? focus);
    const row = this.drawn.get(head?.item.children?.[0]?.id ?? "") ?? head;
    const { width, height } = this.size;
    const place = (low: number, high: number, wanted: number, start: number, end: number) => {
      if ((high - low) * scale <= end - start + 1) return (start + end - (low + high) * scale) / 2;
      const centred = (start + end) / 2 - wanted * scale;
      return Math.min(start - low * scale, Math.max(end - high * scale, centred));
    };
    const reach = Math.max(0, (width - GUTTER - TOOLS) / 2 / scale - 60);
    const x = focus?.to.x ?? 0;
    const across = Math.min(x + reach, Math.max(x - reach, head?.to.x ?? 0));
    // The family sits low in the view, to leave room for the way down to it.
    const spare = (height - 2 * MARGIN) / 2 / scale;
    const down = Math.min((row?.to.y ?? 0) + 56 - spare, (focus?.to.y ?? 0) + spare - 110);
    const y = place(box.top, box.bottom, down, MARGIN, height - MARGIN);
    const inSight = [...this.drawn.values()].filter(
      ({ to }) => y + to.y * scale > 0 && y + to.y * scale < height,
    );
    const { left, right } = inSight.length ? this.bounds(inSight) : box;
    return { scale, x: place(left, right, across, GUTTER, width - TOOLS), y };
  }

  private glide(goal: Pose, atOnce = false) {
    cancelAnimationFrame(this.frame);
    const [start, began] = [this.pose, performance.now()];
    for (const drawn of this.drawn.values()) drawn.from = drawn.at;
    const tick = () => {
      const time = atOnce || prefersStillness() ? 1 : (performance.now() - began) / GLIDE_MS;
      const eased = 1 - (1 - Math.min(1, time)) ** 3;
      const mix = (a: number, b: number) => a + (b - a) * eased;
      const between = (a: Point, b: Point) => ({ x: mix(a.x, b.x), y: mix(a.y, b.y) });
      this.pose = { ...between(start, goal), scale: mix(start.scale, goal.scale) };
      for (const drawn of this.drawn.values()) drawn.at = between(drawn.from, drawn.to);
      this.paint();
      this.element.toggleAttribute("data-moving", time < 1);
      if (time < 1) this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  private paint() {
    const { x, y, scale } = this.pose;
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    for (const row of this.rows) row.text.setAttribute("y", `${y + row.y * scale}`);
    for (const { item, parent, at, node, branch } of this.drawn.values()) {
      node.setAttribute("transform", `translate(${at.x} ${at.y})`);
      if (!parent) continue;
      const [x1, y1, y2] = [parent.at.x, parent.at.y + bottom(parent.item), at.y + this.rowTop];
      const bend = y1 + (y2 - y1) * 0.55;
      branch.setAttribute(
        "d",
        `M${x1} ${y1}C${x1} ${bend} ${at.x} ${y1 + 6} ${at.x} ${y2}V${at.y + top(item)}`,
      );
    }
  }
}
