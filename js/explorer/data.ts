/** What `ninefold.explain.view` sends. Every number arrives already written out as text. */

export type Id = number | string;
export type Window = [alpha: string, beta: string];

export interface Picture {
  cells?: string;
  lastMove?: number | null;
  boards?: string;
  playable?: number[];
  /** For a game that has no diagram: the position in its own words. */
  caption?: string;
}

export interface SearchNode extends Picture {
  id: Id;
  /** Written on the branch above. */
  move: string;
  /** What sentences call it: "B" in a small tree, or its ply and move, "3. a2". */
  name?: string;
  max: boolean;
  /** The steps at which the search arrives and leaves. A skipped node has neither. */
  first?: number;
  last?: number;
  size?: number;
  value?: string;
  /** For a node that is revisited: its label from each of these steps on. */
  states?: [step: number, label: string][];
  footnote?: string;
  /** A leaf of a hand-written tree, whose number is on the page before it is read. */
  given?: string;
  leaf?: boolean;
  hit?: boolean;
  best?: boolean;
  /** The search being compared never came here. */
  only?: boolean;
  window?: Window;
  /** The parent's state once it has taken in this node's value. */
  after?: { best: string; sure?: string; lead?: Id; window?: Window };
  below?: SearchNode[];
}

export interface Grid {
  centres: [number, number][];
  xs: number[];
  ys: number[];
  columns: string[];
  width: number;
  height: number;
}

export interface Outline {
  title: string;
  work: string;
  viewpoint: string;
  steps: number;
  cutoffs: number;
  hasValues: boolean;
  /** Whether there are questions for Predict. */
  asks: boolean;
  negamax: boolean;
  /** MAX's name and colour, then MIN's. */
  sides: [name: string, colour: string][];
  code: string[];
  root: SearchNode;
  whole: boolean;
  estimates: boolean;
  namesWins: boolean;
  abstract: boolean;
  grid?: Grid;
  /** The quarter turns, clockwise, at which the live board is seen. */
  turns?: number;
}

export interface Question {
  prompt: string;
  choices: string[];
  answer: number;
  reveal: number;
}

export interface Table {
  columns: string[];
  rows: (string | number)[][];
  lit?: number | null;
}

export interface Step {
  number: number;
  kind: string;
  path: number[];
  child?: number;
  text: string;
  lines: number[];
  over: number;
  out: number;
  cutoff?: number;
  /** The next step that asks a question. */
  question?: number;
  table?: Table;
  terms?: [name: string, value: string][];
  drawing?: string;
  ask?: Question;
}

export type Families = Record<string, SearchNode[]>;

export interface Frame {
  step: Step;
  families: Families;
  beside?: { path: number[]; families: Families; text: string };
}

/** Where the data comes from: a kernel, or the page itself. */
export interface Source {
  /** Asks for a step, which arrives through `Explorer.show`. */
  go(step: number): void;
  families(ids: number[], beside: boolean): Promise<Families>;
  /** Asks for the step that matches a node of the search shown beside. */
  goBeside?(id: number): void;
  setPredict?(on: boolean): void;
  setNegamax?(on: boolean): void;
}
