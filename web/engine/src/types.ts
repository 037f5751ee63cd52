/** The data that goes in and comes out. Rows, columns and cells count from 0. */

export type Family = "flip" | "slide";
export type Size = [rows: number, columns: number];
export type Rule = "cross" | "diagonal" | "moore" | "knight" | "row-column";
export type Metric = "single" | "multi";
export type Direction = "U" | "D" | "L" | "R";
export type FlipGoal = "off" | "on" | "uniform";
export type SlideGoal = "blank-last" | "blank-first" | "snail";
export type Rows = (string | (number | string)[])[];

/** The tile to push towards the gap, or the button to press. Free buttons stand in row 0. */
export type Move = number | [row: number, column: number];

/** A named difficulty, or the exact length of the shortest solution. */
export type Level = "easy" | "medium" | "hard" | { length: number };

/** A puzzle in the JSON that the command line reads. */
export interface Request {
  /** `flip`, `slide` or a preset's name. */
  puzzle?: string;
  board?: string | Rows;
  size?: string | Size;
  /** A goal's name, or a board. */
  goal?: string | Rows;
  rule?: Rule;
  wrap?: boolean;
  states?: number;
  /** Instead of a rule: the cells that each button changes, numbered row by row. */
  buttons?: number[][];
  metric?: Metric;
  lit?: string;
  from?: string;
  id?: unknown;
}

/** A checked board, with all that it takes to draw it. */
export interface Board {
  /** The short ID, which holds the rules too. The command line reads it. */
  readonly id: string;
  readonly puzzle: Family;
  readonly size: Size;
  /** Row by row: states with `null` for a hole, or tiles with 0 for the gap. */
  readonly cells: (number | null)[];
  readonly goal: FlipGoal | SlideGoal | "custom";
  /** The cells at the goal; all 0 for `uniform`. */
  readonly goalCells: (number | null)[];
  readonly solved: boolean;
  /** The request that gives this board, with every rule spelled out. */
  readonly request: Request;
}

/** Text in any notation, a request, or a board. */
export type Source = string | Request | Board;

export interface Preset extends Omit<Request, "size"> {
  name: string;
  about: string;
  puzzle: Family;
  /** Its one size, or a list with the usual one first. */
  size: Size | string[];
  holes?: number[];
  /** One character for each state. */
  marks?: string;
}

export type Edit =
  /** Gives a light a state, or swaps a tile into this cell. */
  | { kind: "set"; row: number; column: number; value: number }
  /** Moves one light on to its next state, or makes or fills a hole. */
  | { kind: "cycle" | "hole"; row: number; column: number }
  | { kind: "resize"; rows: number; columns: number }
  /** Puts the board at its goal. */
  | { kind: "clear" };

export interface Progress {
  /** A few words for people, such as "building tables". */
  stage: string;
  fraction: number | null;
  length: number | null;
  lower_bound: number;
  nodes: number;
}

export interface Effort {
  /** Seconds for each board: 10 by default, and 0 for the first solution found. */
  timeLimit?: number;
  /** Without a time limit, goes on until the shortest solution is proved. */
  optimal?: boolean;
  /** The cap on tables and search, in bytes: 128 MiB by default. */
  memory?: number;
  /** Called about ten times a second during long work. It must not call the engine. */
  onProgress?: (progress: Progress) => void;
}

export interface Bounds {
  length: number;
  lower_bound: number;
  /** Whether the length is proved shortest. */
  optimal: boolean;
}

/** What was assumed. An invalid request has at most `id` and `puzzle`. */
export interface Subject {
  id?: unknown;
  title?: string;
  puzzle?: Family;
  size?: Size;
  goal?: Board["goal"];
  rule?: Rule | "custom";
  wrap?: boolean;
  states?: number;
  metric?: Metric;
}

export interface Solved extends Bounds {
  status: "solved";
  /** Flip: how often to press each button. */
  presses?: number[][];
  /** Slide: the tiles moved, and a letter for the way that each goes. */
  tiles?: number[];
  moves?: string;
  /** From `hint`, unless the board is at its goal. */
  next?: Move;
}

/** The object that `tilewise solve --format json` prints. */
export type Answer = Subject &
  (
    | Solved
    | { status: "unsolvable"; reason: string; proofs?: number[][][] }
    | { status: "invalid" | "unknown"; error: string }
  );

/** A solution as plain data, which can cross from a worker to a game. */
export interface Plan {
  moves: Move[];
  lower_bound: number;
}

/** What the owner of an unsolvable board may have got wrong. */
export interface Slip {
  /** A light, and the state for it that makes the board solvable. */
  cell: [row: number, column: number, value: number] | null;
  /** The only two tiles that are out of place. */
  tiles: [number, number] | null;
  /** The named goals that the tiles can reach. */
  goals: SlideGoal[];
}

export type Finding =
  | ({ status: "solved"; plan: Plan } & Bounds)
  /** `weights` is a flip board's first proof, row by row. */
  | { status: "unsolvable"; reason: string; weights: number[]; slip: Slip }
  | { status: "unknown"; error: string };

/** The moves from index `first` to `last` made a solution at least `cost` longer. */
export interface Waste {
  first: number;
  last: number;
  cost: number;
  move: Move;
}

/** The grade of someone's solution, as `tilewise check` gives it. */
export interface Check extends Subject {
  status: "solved" | "unfinished" | "illegal";
  length: number;
  single?: number;
  multi?: number;
  illegal_at?: number;
  shortest?: number;
  lower_bound?: number;
  reason?: string;
  remark?: string;
  wasted?: Waste[];
}

export interface Step {
  move: Move;
  /** On a slide board, the way that the tile goes. */
  direction?: Direction;
}

/** The length of the best known way. Unless it is proved shortest, it is an upper bound. */
export interface Distance {
  length: number;
  proved: boolean;
}

export interface Status {
  level: Level | null;
  moves: number;
  milliseconds: number;
  /** From the start, and from the board as it stands; unknown until a plan is offered. */
  par: Distance | null;
  left: Distance | null;
  guided: boolean;
  won: boolean;
  score: { stars: number; overPar: number | null; hints: number } | null;
}

/** Only a board's first win, with no hint, sets a record. */
export interface Best {
  wins: number;
  moves: number | null;
  over_par: number | null;
  milliseconds: number | null;
}
