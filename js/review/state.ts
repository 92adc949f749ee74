/** The traits of `widgets.review.ReviewView`. */

import type { Legend } from "../heatmap/legend";

export interface Move {
  side: string;
  name: string;
  grade?: string;
  sign?: string;
  better?: string;
}

export interface Traits {
  step: number;
  every_move: boolean;
  board: string;
  retry: string | null;
  _report: {
    moves: Move[];
    /** From 1, when X has won, to -1: one for each position reviewed so far. */
    outlook: number[];
    players: Record<string, string>;
    source: string;
    running: boolean;
    startingEngine: boolean;
    offerEngine: boolean;
  };
  _moment: { step: number; canRetry: boolean; reason?: string; line?: string; legend?: Legend };
}
