/** The 3D view. Python owns the scene; this adds what must be instant. */

import { arrival } from "./motion";
import { perspective } from "./projection";
import type { Canvas, Uniforms } from "./pythreejs";
import type { Frame, View } from "./state";

const THEME = {
  xColour: "--x",
  oColour: "--o",
  gold: "--gold",
  slab: "--slab",
  plate: "--plate",
  tile: "--tile",
  litTile: "--lit-tile",
};
const NOTHING = -9;

function themeUniforms(element: Element): Uniforms {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    Object.entries(THEME).map(([uniform, token]) => [
      uniform,
      style.getPropertyValue(token).trim(),
    ]),
  );
}

function frameUniforms(frame: Frame): Uniforms {
  const { grid, shown, ghost } = frame;
  const { piece, slide, bigMark, line } = arrival(frame);
  const [x, z] = ghost === null ? [0, 0] : grid.centres[ghost];
  const targets = ghost === null ? [] : (shown.legal[ghost]?.boards ?? []);
  // A cell that carries a number keeps it readable: no ghost piece there.
  const hidden = ghost !== null && shown.heights[ghost] !== undefined;
  return {
    ghost: [x, hidden ? 1e4 : 0, z, ghost === null ? -1 : shown.turn === "X" ? 0 : 1],
    targets: targets.reduce((bits, board) => bits | (1 << board), 0),
    falling: [shown.last ?? NOTHING, 1.1 * piece, shown.bigMark ?? NOTHING, 2 * bigMark],
    slide,
    lineDrawn: line,
  };
}

export function solidView(canvas: Canvas, onLost: () => void): View {
  return {
    element: canvas.element,
    projection: perspective,
    draw(frame) {
      const uniforms = { ...themeUniforms(canvas.element), ...frameUniforms(frame) };
      if (!canvas.draw(perspective(frame), frame.width, frame.height, uniforms)) onLost();
    },
  };
}
