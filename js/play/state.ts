/** What Python says about the game; see widgets/play/report.py and menu.py. */

import type { Context } from "../shared/widget";

export type Side = "X" | "O";

export interface Menu {
  game: "ultimate" | "classic";
  tiebreak: string;
  drawn_board: string;
  size: number;
  in_a_row: number;
  opponent: "computer" | "person" | "watch";
  side: Side;
  level: number;
  o_level: number;
  canGoBack: boolean;
}

export interface Game {
  seats: Record<Side, { name: string; isPerson: boolean; boards: number | null }>;
  first: Side;
  turn: Side | null;
  /** The names of the moves that stand, then of those undone. */
  line: string[];
  played: number;
  thinking: boolean;
  paused: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canExplain: boolean;
  note: string;
  result: { winner: Side | null; title: string; reason: string } | null;
  record: string;
}

export interface Traits {
  phase: "menu" | "play" | "result";
  auto_rotate: boolean;
  muted: boolean;
  error: string;
  _board: string;
  _coach: string | null;
  _panel: string | null;
  _menu: Menu;
  _game: Game;
  _facts: { levels: string[]; maxInput: number };
}

export type Play = Context<Traits>;
