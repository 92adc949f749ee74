/** The geometry of looking at the board, from above (flat) or in perspective. */

import type { Frame, Point, Projection, Words } from "./state";

type Vector = [number, number, number];

const RADIANS = Math.PI / 180;

/** Turns a point clockwise on the screen. */
export function turned([x, y]: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export function nearestQuarter(degrees: number): number {
  return 90 * Math.round(degrees / 90);
}

export function asSeen(words: Words, rotation: number): string {
  return words.at((nearestQuarter(rotation) / 90) % words.length) ?? "";
}

function corners([across, down]: Point, margin = 0): Point[] {
  return [-1, 1].flatMap((x) =>
    [-1, 1].map((y): Point => [x * (across + margin), y * (down + margin)]),
  );
}

export function flatProjection({ grid, width, height, rotation }: Frame): Projection {
  const outline = corners(grid.half).map((corner) => turned(corner, rotation));
  const reach = (axis: number) =>
    Math.max(...outline.map((at) => at[axis])) + 1.8 * grid.letterSize;
  const scale = Math.min(width / 2 / reach(0), height / 2 / reach(1));
  return {
    project(point) {
      const [x, y] = turned(point, rotation);
      return [width / 2 + x * scale, height / 2 + y * scale];
    },
    scale: () => scale,
    pick([left, top]) {
      const [x, y] = turned([(left - width / 2) / scale, (top - height / 2) / scale], -rotation);
      const cell = grid.centres.findIndex(
        ([cx, cy]) => Math.abs(x - cx) <= 0.5 && Math.abs(y - cy) <= 0.5,
      );
      return cell < 0 ? null : cell;
    },
  };
}

export interface Perspective extends Projection {
  eye: Vector;
  up: Vector;
  distance: number;
  /** The focal length, and where the middle of the board falls, in pixels. */
  focal: number;
  origin: Point;
}

const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Where a ray enters a box, as a multiple of its direction, or Infinity if it misses. */
function entry(from: Vector, direction: Vector, low: Vector, high: Vector): number {
  let [enters, leaves] = [0, Infinity];
  for (const axis of [0, 1, 2]) {
    const ends = [low, high].map((side) => (side[axis] - from[axis]) / (direction[axis] || 1e-12));
    enters = Math.max(enters, Math.min(...ends));
    leaves = Math.min(leaves, Math.max(...ends));
  }
  return enters <= leaves ? enters : Infinity;
}

/** A camera that orbits the board and zooms so that the board fills the frame. */
export function perspective(frame: Frame): Perspective {
  const { grid, shown, width, height } = frame;
  const [cos, sin] = [Math.cos(frame.tilt * RADIANS), Math.sin(frame.tilt * RADIANS)];
  const [nearX, nearZ] = turned([0, 1], -frame.rotation);
  const back: Vector = [nearX * cos, sin, nearZ * cos];
  const up: Vector = [-nearX * sin, cos, -nearZ * sin];
  const right: Vector = [nearZ, 0, -nearX];
  const span = Math.max(...grid.half);
  const distance = 5.2 * span;
  const eye = back.map((part) => part * distance) as Vector;
  const depth = (point: Vector) => distance - dot(point, back);
  const onFilm = ([x, z]: Point, y: number): Point => {
    const point: Vector = [x, y, z];
    return [dot(point, right) / depth(point), -dot(point, up) / depth(point)];
  };

  const outline = [
    ...corners(grid.half, 1.7 * grid.letterSize).map((point) => onFilm(point, -0.1 * span)),
    ...corners(grid.half, -0.1).map((point) => onFilm(point, 0.6)),
  ];
  const [xs, ys] = [outline.map(([x]) => Math.abs(x)), outline.map(([, y]) => y)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const focal = Math.min(width / 2 / Math.max(...xs), height / (bottom - top));
  const origin: Point = [width / 2, height / 2 - (focal * (top + bottom)) / 2];

  return {
    eye,
    up,
    distance,
    focal,
    origin,
    project(point, above = 0) {
      const [x, y] = onFilm(point, above);
      return [origin[0] + focal * x, origin[1] + focal * y];
    },
    scale: ([x, z]) => focal / depth([x, 0, z]),
    pick([left, down]) {
      const [x, y] = [(left - origin[0]) / focal, (origin[1] - down) / focal];
      const ray = back.map((part, axis) => x * right[axis] + y * up[axis] - part) as Vector;
      const hits = grid.centres.map(([cx, cz], cell) => {
        const rise = shown.heights[cell] ?? 0;
        // A raised cell is only as wide as it is drawn, so that it hides no more than it seems to.
        const columnHit = entry(eye, ray, [cx - 0.46, 0, cz - 0.46], [cx + 0.46, rise, cz + 0.46]);
        const floorHit = entry(eye, ray, [cx - 0.5, -0.01, cz - 0.5], [cx + 0.5, 0, cz + 0.5]);
        return Math.min(columnHit, floorHit);
      });
      const nearest = Math.min(...hits);
      return nearest < Infinity ? hits.indexOf(nearest) : null;
    },
  };
}
