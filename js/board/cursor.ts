/** The keyboard's cursor. Arrows follow the screen, however the board is turned. */

import { asSeen, nearestQuarter, turned } from "./projection";
import type { Grid, Point, Shown } from "./state";

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The cell that pointing at `cell` means: where pieces drop, the one in which this would land. */
export function aimed(grid: Grid, shown: Shown, cell: number | null): number | null {
  if (cell === null || !grid.gravity) return cell;
  return grid.rows.map((row) => row[cell % row.length]).find((each) => shown.legal[each]) ?? cell;
}

export function stepped(grid: Grid, cell: number, onScreen: Point, rotation: number): number {
  const [across, down] = turned(onScreen, -nearestQuarter(rotation)).map(Math.round);
  const row = grid.rows.findIndex((cells) => cells.includes(cell));
  return grid.rows[row + down]?.[grid.rows[row].indexOf(cell) + across] ?? cell;
}

/** Where the cursor waits in a new position: where it was if that is legal, else amid the choices. */
export function resting(grid: Grid, shown: Shown, cell: number | null): number {
  const kept = aimed(grid, shown, cell);
  if (kept !== null && shown.legal[kept]) return kept;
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

export function describeCell(grid: Grid, shown: Shown, cell: number, rotation: number): string {
  const legal = shown.legal[cell];
  const holds = shown.cells[cell] === "." ? (legal ? "empty" : "not playable") : shown.cells[cell];
  const name = legal && legal.name !== grid.names[cell] && `move ${legal.name}`;
  return [
    grid.names[cell],
    holds,
    name,
    legal && asSeen(legal.words, rotation),
    shown.notes[cell]?.text,
  ]
    .filter(Boolean)
    .join(", ");
}
