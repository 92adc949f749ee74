/** Panning and zooming by mouse, touch and trackpad. */

export interface Pose {
  x: number;
  y: number;
  scale: number;
}

const SMALLEST = 0.08;
const LARGEST = 4;
const DRAG = 5;

/** The pose that magnifies by `factor` and keeps the point (x, y) of the screen where it is. */
export function zoomed(pose: Pose, factor: number, x: number, y: number): Pose {
  const scale = Math.min(LARGEST, Math.max(SMALLEST, pose.scale * factor));
  const ratio = scale / pose.scale;
  return { scale, x: x - (x - pose.x) * ratio, y: y - (y - pose.y) * ratio };
}

/** Calls `move` with each pose that the user asks for. A drag never ends in a click. */
export function steer(surface: SVGSVGElement, now: () => Pose, move: (pose: Pose) => void) {
  const pointers = new Map<number, [number, number]>();
  let dragged = false;
  const at = (event: MouseEvent): [number, number] => {
    const box = surface.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pointers.size) dragged = false;
    pointers.set(event.pointerId, at(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = at(event);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    if (!dragged && Math.hypot(dx, dy) < DRAG) return;
    dragged = true;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const pose = now();
    if (!other) return move({ ...pose, x: pose.x + dx, y: pose.y + dy });
    const gap = ([x, y]: number[]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
    move(zoomed(pose, gap(to) / gap(from), ...other));
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"] as const) {
    surface.addEventListener(name, (event) => pointers.delete(event.pointerId));
  }
  surface.addEventListener("click", (event) => dragged && event.stopPropagation(), true);

  surface.addEventListener(
    "wheel",
    (event) => {
      // A bare wheel belongs to the notebook's scrolling.
      if (!event.ctrlKey && !event.metaKey && !document.fullscreenElement) return;
      event.preventDefault();
      const notch = Math.max(-40, Math.min(40, event.deltaY));
      move(zoomed(now(), Math.exp(-notch / 160), ...at(event)));
    },
    { passive: false },
  );
}
