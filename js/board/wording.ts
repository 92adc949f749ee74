/** Python names small boards as they lie unturned. People mean what they see on the screen. */

import { nearestQuarter, turned } from "./lens";
import type { Grid } from "./state";

export function asSeen(words: string, { boardNames }: Grid, rotation: number): string {
  return words.replace(/\b(the )([a-z-]+)( board)/gi, (phrase, before, name, after) => {
    const board = boardNames.indexOf(name);
    if (board < 0) return phrase;
    const [x, y] = turned([(board % 3) - 1, Math.floor(board / 3) - 1], nearestQuarter(rotation));
    return before + boardNames[3 * Math.round(y + 1) + Math.round(x + 1)] + after;
  });
}
