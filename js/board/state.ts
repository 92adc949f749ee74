/** What Python says about the board; see widgets/board_state.py. No rules live in the browser. */

/** In cells from the middle of the board, or in pixels; y runs downwards. */
export type Point = [number, number];

/** SVG units to a cell in the markup that Python draws. */
export const CELL = 40;

export interface Grid {
  half: number;
  letterSize: number;
  offsets: number[];
  columns: string;
  rows: number[][];
  names: string[];
  centres: Point[];
  boardCentres: Point[];
  boardNames: string[];
}

export interface Arrow {
  start: Point;
  end: Point;
  side: string | null;
  label: string;
}

export interface Shown {
  /** Changes with the position, so that Python can drop a click on one that has gone. */
  serial: number;
  cells: string;
  turn: string | null;
  last: number | null;
  bigMark: number | null;
  hasLine: boolean;
  caption: string;
  announcement: string;
  legal: Record<number, { boards: number[]; words: string } | undefined>;
  heights: Record<number, number | undefined>;
  notes: Record<number, { text: string; arrows: Arrow[] } | undefined>;
  arrows: Arrow[];
  stickers: { at: Point; height: number; markup: string }[];
  surface: string;
}

export interface Traits {
  clicks: "play" | "select" | "off";
  view: "3d" | "flat";
  rotation: number;
  tilt: number;
  _grid: Grid;
  _shown: Shown;
  _renderer_id: string;
}

/** All that one frame depends on. */
export interface Frame {
  grid: Grid;
  shown: Shown;
  width: number;
  height: number;
  rotation: number;
  tilt: number;
  /** The legal cell under the pointer or the keyboard's cursor. */
  ghost: number | null;
  /** Milliseconds since the last move arrived. */
  sinceMove: number;
}

/** How a view maps the board to the screen and back. */
export interface Lens {
  project(point: Point, height?: number): Point;
  /** Pixels to a cell, near this point. */
  scale(point: Point): number;
  /** The move under a pixel. */
  pick(pixel: Point): number | null;
}

export interface View {
  element: Element;
  lens(frame: Frame): Lens;
  draw(frame: Frame): void;
}
