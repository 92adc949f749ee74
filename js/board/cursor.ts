/** The keyboard's cursor. Arrows follow the screen, however the board is turned. */

import { nearestQuarter, turned } from "./lens";
import type { Grid, Point, Shown } from "./state";

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function stepped(grid: Grid, move: number, onScreen: Point, rotation: number): number {
  const [across, down] = turned(onScreen, -nearestQuarter(rotation)).map(Math.round);
  const row = grid.rows.findIndex((moves) => moves.includes(move));
  return grid.rows[row + down]?.[grid.rows[row].indexOf(move) + across] ?? move;
}

/** Where the cursor waits in a new position: where it was if that is legal, else amid the choices. */
export function resting(grid: Grid, shown: Shown, move: number | null): number {
  if (move !== null && shown.legal[move]) return move;
  const legal = Object.keys(shown.legal).map(Number);
  if (!legal.length) return shown.last ?? 0;
  const mean = (axis: number) =>
    legal.reduce((sum, each) => sum + grid.centres[each][axis], 0) / legal.length;
  const [x, y] =
    grid.boardCentres.length || shown.last === null ? [mean(0), mean(1)] : grid.centres[shown.last];
  const distance = (each: number) =>
    Math.hypot(grid.centres[each][0] - x, grid.centres[each][1] - y);
  return legal.reduce((best, each) => (distance(each) < distance(best) ? each : best));
}

export function describeCell(grid: Grid, shown: Shown, move: number): string {
  const legal = shown.legal[move];
  const holds = shown.cells[move] === "." ? (legal ? "empty" : "not playable") : shown.cells[move];
  return [grid.names[move], holds, legal?.words, shown.notes[move]?.text]
    .filter(Boolean)
    .join(", ");
}
