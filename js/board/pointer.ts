/** Mouse, pen and touch. A press is either a click or a drag, never both. */

import type { Point } from "./state";

export interface PointerHandlers {
  hover(pixel: Point | null): void;
  press(pixel: Point): void;
  click(): void;
  drag(by: Point): void;
  dragEnd(): void;
}

/** How far a press may wander and still be a click, in pixels. */
const SLACK: Record<string, number> = { mouse: 6, pen: 10, touch: 12 };

export function followPointer(stage: HTMLElement, handlers: PointerHandlers): void {
  let press: { id: number; start: Point; latest: Point; dragging: boolean } | null = null;

  const pixel = (event: PointerEvent): Point => {
    const box = stage.getBoundingClientRect();
    // An ancestor may be scaled, as in a slide show.
    const zoom = stage.clientWidth / box.width;
    return [(event.clientX - box.left) * zoom, (event.clientY - box.top) * zoom];
  };

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const start: Point = [event.clientX, event.clientY];
    press = { id: event.pointerId, start, latest: start, dragging: false };
    stage.setPointerCapture(event.pointerId);
    handlers.press(pixel(event));
  });

  stage.addEventListener("pointermove", (event) => {
    if (!press) return handlers.hover(event.pointerType === "touch" ? null : pixel(event));
    if (event.pointerId !== press.id) return;
    const travelled = Math.hypot(event.clientX - press.start[0], event.clientY - press.start[1]);
    press.dragging ||= travelled > (SLACK[event.pointerType] ?? SLACK.mouse);
    if (!press.dragging) return;
    handlers.hover(null);
    handlers.drag([event.clientX - press.latest[0], event.clientY - press.latest[1]]);
    press.latest = [event.clientX, event.clientY];
  });

  const release = (event: PointerEvent) => {
    if (event.pointerId !== press?.id) return;
    if (press.dragging) handlers.dragEnd();
    else if (event.type === "pointerup") handlers.click();
    press = null;
  };
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("pointerleave", () => handlers.hover(null));
}
