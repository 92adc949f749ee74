/** One live view of the board: its passing state, and the single place where frames are drawn. */

import { assign, fill, h, prefersStillness } from "../shared/dom";
import type { Context } from "../shared/widget";
import { annotations } from "./annotations";
import { aimed, resting } from "./cursor";
import { arrivalLength, Glide } from "./motion";
import { nearestQuarter } from "./projection";
import type { Frame, Point, Projection, Shown, Traits, View } from "./state";
import { tooltip } from "./tooltip";
import { Views } from "./views";

const marksOn = (shown: Shown) => shown.cells.replaceAll(".", "").length;

export class Stage {
  readonly element: HTMLElement;
  readonly views: Views;
  pointer: Point | null = null;
  /** The keyboard's cell, while the keyboard is in use. */
  cursor: number | null = null;
  /** Told the cell under the pointer or the cursor, and the angle, with each frame. */
  onFrame: (focus: number | null, rotation: number) => void = () => {};

  private picture = h("div", { class: "picture" });
  private annotations = annotations();
  private tooltip = tooltip();
  private rotation: Glide;
  private tilt: Glide;
  private shown: Shown;
  private movedAt = -Infinity;
  private dragging = false;
  private visible = false;
  private requested = 0;
  private drawn: { view: View; projection: Projection; frame: Frame } | null = null;

  constructor(private context: Context<Traits>) {
    const { get, watch, root, signal } = context;
    const layers = [this.picture, this.annotations.element, this.tooltip.element];
    this.element = h("div", { class: "stage", "data-busy": true }, ...layers);
    this.views = new Views(context, () => this.invalidate());
    this.rotation = new Glide(this.restingRotation());
    this.tilt = new Glide(get("tilt"));
    this.shown = get("_shown");

    watch(["_shown"], () => this.followPosition());
    watch(["rotation", "tilt", "view", "clicks"], () => this.invalidate());
    root.addEventListener("themechange", () => this.invalidate());
    const resized = new ResizeObserver(() => this.invalidate());
    // A board out of sight takes no WebGL context and draws nothing.
    const scrolled = new IntersectionObserver(
      (entries) => {
        this.visible = entries[entries.length - 1].isIntersecting;
        this.invalidate();
      },
      { rootMargin: "200px" },
    );
    resized.observe(this.element);
    scrolled.observe(this.element);
    signal.addEventListener("abort", () => {
      resized.disconnect();
      scrolled.disconnect();
      cancelAnimationFrame(this.requested);
    });
  }

  /** The cell under a pixel in the frame now on screen. */
  pick(pixel: Point): number | null {
    if (this.drawn?.frame.grid !== this.context.get("_grid")) return null;
    return aimed(this.drawn.frame.grid, this.shown, this.drawn.projection.pick(pixel));
  }

  /** The pixel at the middle of a cell in the frame now on screen. */
  locate(cell: number): Point | undefined {
    const { projection, frame } = this.drawn ?? {};
    return frame && projection?.project(frame.grid.centres[cell], frame.shown.heights[cell]);
  }

  drag([right, down]: Point): void {
    const now = performance.now();
    this.dragging = true;
    this.rotation.jump(this.rotation.at(now) - 0.45 * right);
    if (this.drawn?.view !== this.views.flat) {
      this.tilt.jump(Math.max(30, Math.min(90, this.tilt.at(now) + 0.3 * down)));
    }
    this.invalidate();
  }

  endDrag(): void {
    const [now, { model }] = [performance.now(), this.context];
    const rotation = this.rotation.at(now);
    this.dragging = false;
    model.set(
      "rotation",
      this.drawn?.view === this.views.flat ? nearestQuarter(rotation) : rotation,
    );
    model.set("tilt", this.tilt.at(now));
    model.save_changes();
    this.invalidate();
  }

  invalidate(): void {
    if (this.requested || this.context.signal.aborted) return;
    assign(this.element, { "data-busy": true });
    if (this.visible) this.requested = requestAnimationFrame(() => this.draw());
  }

  private followPosition(): void {
    const [before, shown] = [this.shown, this.context.get("_shown")];
    this.shown = shown;
    if (shown.serial !== before.serial) {
      const oneMore = shown.last !== null && marksOn(shown) === marksOn(before) + 1;
      this.movedAt = oneMore && !prefersStillness() ? performance.now() : -Infinity;
      if (this.cursor !== null)
        this.cursor = resting(this.context.get("_grid"), shown, this.cursor);
    }
    this.invalidate();
  }

  private restingRotation(): number {
    const { get } = this.context;
    const flat = get("view") === "flat" || this.views.problem;
    return flat ? nearestQuarter(get("rotation")) : get("rotation");
  }

  /** Heads for the traits' angles, the short way round, once any falling piece has landed. */
  private steer(now: number): void {
    const wanted = this.restingRotation();
    const rotation = wanted + 360 * Math.round((this.rotation.at(now) - wanted) / 360);
    const tilt = this.context.get("tilt");
    if (prefersStillness() || !this.drawn) {
      this.rotation.jump(rotation);
      this.tilt.jump(tilt);
    }
    const wait = Math.max(
      0,
      this.movedAt + arrivalLength(this.context.get("_grid"), this.shown) + 150 - now,
    );
    this.rotation.glide(rotation, now, this.rotation.moving(now) ? 0 : wait);
    this.tilt.glide(tilt, now);
  }

  private draw(): void {
    this.requested = 0;
    const [view, now, { get }] = [this.views.current(), performance.now(), this.context];
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!view || !width || !height) return;
    if (!this.dragging) this.steer(now);
    if (view !== this.drawn?.view) fill(this.picture, view.element);

    const frame: Frame = {
      grid: get("_grid"),
      shown: this.shown,
      width,
      height,
      rotation: this.rotation.at(now),
      tilt: this.tilt.at(now),
      ghost: null,
      sinceMove: now - this.movedAt,
    };
    const projection = view.projection(frame);
    const focus =
      this.cursor ?? aimed(frame.grid, this.shown, this.pointer && projection.pick(this.pointer));
    if (focus !== null && this.shown.legal[focus] && get("clicks") !== "off") frame.ghost = focus;

    view.draw(frame);
    const solid = view !== this.views.flat;
    this.annotations.draw(frame, projection, solid, focus, this.cursor !== null);
    this.tooltip.draw(frame, projection, focus);
    this.drawn = { view, projection, frame };
    this.onFrame(focus, frame.rotation);

    const falling = frame.sinceMove < arrivalLength(this.context.get("_grid"), this.shown);
    if (falling || this.rotation.moving(now) || this.tilt.moving(now)) this.invalidate();
    assign(this.element, {
      "data-busy": !!this.requested,
      "data-view": solid ? "3d" : "flat",
      "data-cells": this.shown.cells,
      "data-focus": focus,
      "data-playable": frame.ghost !== null,
      "data-dragging": this.dragging,
    });
  }
}
