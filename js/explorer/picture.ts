/** A position drawn small on a node, or large where there is no kernel to draw the real board. */

import { svg } from "../shared/dom";
import type { Grid, Picture } from "./data";

type Centre = [number, number];

const square = ([x, y]: Centre, side: number) =>
  `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;

function mark(side: string, [x, y]: Centre, radius: number): string {
  const arm = radius * 0.88;
  return side === "X"
    ? `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`
    : `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** The board, `size` wide about the origin. `imagined` lists the cells not really played. */
export function boardPicture(grid: Grid, position: Picture, size: number, imagined: number[] = []) {
  const { centres } = grid;
  const { cells = "", boards = "", playable = [], lastMove } = position;
  const span = grid.width + (boards ? 0.6 : 0.22);
  const isTiny = size / span < 9;
  const path = (name: string, pieces: string[]) =>
    pieces.length > 0 && svg("path", { class: name, d: pieces.join("") });
  const isLit = (cell: number) => !boards || playable.includes(Math.floor(cell / 9));
  const tiles = (lit: boolean) =>
    centres.filter((_, cell) => isLit(cell) === lit).map((at) => square(at, 0.92));
  const middle = (board: number) => centres[9 * board + 4];
  const marks = (side: string, real: boolean) =>
    centres
      .filter((_, cell) => cells[cell] === side && imagined.includes(cell) !== real)
      .map((at) => (isTiny ? square(at, 0.92) : mark(side, at, 0.26)));
  const closed = (states: string) => [...boards].flatMap((s, b) => (states.includes(s) ? [b] : []));

  return svg(
    "g",
    { class: `mini${isTiny ? " tiny" : ""}`, transform: `scale(${size / span})` },
    svg("rect", { class: "slab", x: -span / 2, y: -span / 2, width: span, height: span, rx: 0.2 }),
    path(
      "playable",
      playable.map((board) => square(middle(board), 3.4)),
    ),
    path("tiles", tiles(false)),
    path("tiles lit", tiles(true)),
    lastMove != null && !isTiny && path("last", [square(centres[lastMove], 0.92)]),
    ...[..."XO"].flatMap((side) => [
      path(`marks ${side.toLowerCase()}`, marks(side, true)),
      path(`marks imagined ${side.toLowerCase()}`, marks(side, false)),
    ]),
    path(
      "closed",
      closed("XOD").map((board) => square(middle(board), 3)),
    ),
    ...[..."XO"].map((side) =>
      path(
        `big ${side.toLowerCase()}`,
        closed(side).map((board) => mark(side, middle(board), 0.95)),
      ),
    ),
    lastMove != null && isTiny && path("ring", [square(centres[lastMove], 1.3)]),
    ...imagined.map((cell, order) => {
      const [x, y] = centres[cell];
      const scale = boards ? 0.024 : 0.016;
      return svg(
        "g",
        { class: "order", transform: `translate(${x + 0.3} ${y - 0.3}) scale(${scale})` },
        svg("circle", { r: 10 }),
        svg("text", {}, `${order + 1}`),
      );
    }),
  );
}

/** The board with its coordinates, as a picture of its own. */
export function largeBoard(grid: Grid, position: Picture, imagined: number[]): SVGSVGElement {
  const unit = 240 / (grid.width + (position.boards ? 0.6 : 0.22));
  const coordinates = grid.offsets.flatMap((offset, index) => [
    svg("text", { x: offset * unit, y: 131 }, String.fromCharCode(97 + index)),
    svg("text", { x: -131, y: offset * unit }, `${grid.offsets.length - index}`),
  ]);
  return svg(
    "svg",
    { class: "large-board", viewBox: "-142 -130 274 272", role: "img", "aria-label": "The board" },
    boardPicture(grid, position, 240, imagined),
    ...coordinates,
  );
}
