/** The data that goes in and comes out. Rows, columns and cells count from 0. */

export type Family = "flip" | "slide";
export type Size = [rows: number, columns: number];
export type Rule = "cross" | "diagonal" | "moore" | "knight" | "row-column" | "neighbours";
export type Layout = "square" | "hex" | "cube";
export type Metric = "single" | "multi";
export type Direction = "U" | "D" | "L" | "R";
export type FlipGoal = "off" | "on" | "uniform";
export type SlideGoal = "blank-last" | "blank-first" | "snail" | "first-row" | "fringe";
export type Rows = (string | (number | string)[])[];

declare global {
  /** Add `more_boards: true` to this, and the types allow what only the further boards give. */
  interface TilewiseTypes {}
}

/** Left out unless asked for, so that programs for ordinary boards need not handle it. */
type More<T> = TilewiseTypes extends { more_boards: true } ? T : never;

/** The tile to push towards the gap, or the button to press. Free buttons stand in row 0. */
export type Move = number | Place | More<CellMove>;
export type Place = [row: number, column: number];

/** A push on a board with named or alike tiles or several gaps, where a number would not tell it. */
export interface CellMove {
  cell: Place;
  move: Direction;
}

/** A named difficulty, or the exact length of the shortest solution. */
export type Level = "easy" | "medium" | "hard" | { length: number };

/** A puzzle in the JSON that the command line reads. */
export interface Request {
  /** `flip`, `slide` or a preset's name. */
  puzzle?: string;
  /** A tile is a number or a name, 0 is a gap, and `"#"` a wall. */
  board?: string | Rows;
  size?: string | Size;
  /** A goal's name, or a board, in which `"?"` is any tile or gap. */
  goal?: string | Rows;
  rule?: Rule;
  layout?: Layout;
  /** Makes the board a graph: the pairs of neighbours, numbered row by row. */
  edges?: number[][];
  wrap?: boolean;
  states?: number;
  /** Instead of a rule: the cells that each button changes, numbered row by row. */
  buttons?: number[][];
  metric?: Metric;
  /** The mark that means lit. */
  lit?: string;
  /** The mark or number that is the gap. */
  blank?: string | number;
  /** The number of the lowest state, where a game counts from 1. */
  first_state?: number;
  /** The key that holds the board in JSON of your own; its other keys are passed over. */
  board_key?: string;
  /** What the moves of a solution name, such as `tile` or `blank`; for `check`, also `either`. */
  moves_as?: string;
  from?: string;
  id?: unknown;
}

/** A checked board, with all that it takes to draw it. */
export interface Board {
  /** The short ID, which holds the rules too. The command line reads it. */
  readonly id: string;
  readonly puzzle: Family;
  readonly size: Size;
  /** Row by row: states with `null` for a hole, or tiles with 0 for a gap and `null` for a wall. */
  readonly cells: (number | null)[];
  readonly goal: FlipGoal | SlideGoal | "custom";
  /** The cells at the goal; all 0 for `uniform`. Open cells hold the tiles that are left over. */
  readonly goal_cells: (number | null)[];
  /** @deprecated Use `goal_cells`. */
  readonly goalCells: (number | null)[];
  readonly solved: boolean;
  /** The request that gives this board, with every rule spelled out. */
  readonly request: Request;
  /** The name of the preset whose rules it has. */
  readonly preset?: string;
  /** Whether its free buttons are the cells themselves. */
  readonly seated_buttons?: boolean;
  /** The free buttons that change nothing, and so are still to be learned. */
  readonly unknown_buttons?: number[];
  /** The number that the preset's game shows for state 0, if that is not 0. */
  readonly first_state?: number;
  /** Only for hexagons, cubes and graphs. */
  readonly drawing?: Drawing;
  /** Only for a slide board with named or alike tiles, several gaps, walls or open cells. */
  readonly tiling?: Tiling;
  /** After a `hole` edit: what the holes hide, for the next such edit. */
  readonly whole?: string;
  /** In a pack: the length of its shortest solution. */
  readonly par?: number;
  /** What was assumed in reading it, and any setting that is unused. */
  readonly remarks?: string[];
  /** The same without the names of options, for showing to a player. */
  readonly plain_remarks?: string[];
}

/** Where to draw each of a board's `cells`, if a cell is 1 wide. */
export interface Drawing {
  kind: "hex" | "cube" | "graph";
  /** `null` beyond the end of a short row, and round a cube's net. */
  centres: ([across: number, down: number] | null)[];
  extent: [width: number, height: number];
}

export interface Tiling {
  /** A named tile is a large number among the `cells`, and this is its name. */
  names: Record<number, string>;
  /** The cells in which the goal takes any tile or gap. */
  open_cells: number[];
}

/** Four bytes a pixel, row by row, as in `ImageData`. */
export interface Pixels {
  data: Uint8ClampedArray | Uint8Array;
  width: number;
  height: number;
}

export type Point = [x: number, y: number];
/** The outer edges of a board's cells, in an image's pixels. */
export type Corners = [topLeft: Point, topRight: Point, bottomRight: Point, bottomLeft: Point];

/** What is known of the board in an image. */
export interface ImageOptions {
  puzzle?: Family;
  size?: string | Size;
  /** How many colours its lights have, from 2 to 4. */
  states?: number;
  /** Where to look. */
  crop?: [x: number, y: number, width: number, height: number];
  /** Just where it is. With `puzzle` and `size` too, there is always a reading. */
  corners?: Corners;
  /** That the other colour is lit; of more colours, that their order is the reverse. */
  invert?: boolean;
  /** The solved picture, for tiles that have no numbers. */
  picture?: Pixels;
}

/** The board in an image, as a request. */
export interface Reading {
  puzzle: Family;
  /** Rows of tiles, or of lights with `null` for a hole. */
  board: (number | null)[][];
  /** For picture tiles, of which those that look the same share a number. */
  goal?: number[][];
  /** Left out if it is 2. */
  states?: number;
  reading: {
    confident: boolean;
    doubts: Place[];
    corners: Corners;
    /** Why it is unsure, as a clause in English: "the image shows several boards". */
    why?: string;
  };
}

/** Text in any notation, a request, or a board. */
export type Source = string | Request | Board | Reading;

/** A kind of puzzle: its name, its rules, a preset or puzzle file, or a board of it. */
export type Like = string | Request | Partial<Preset> | Board;

export interface Preset extends Omit<Request, "size"> {
  name: string;
  about: string;
  puzzle: Family;
  /** Its one size, or a list with the usual one first. */
  size: Size | string[];
  holes?: number[];
  /** One character for each state. */
  marks?: string;
  /** Whether the game is wired anew for each board. */
  own_wiring?: boolean;
  /** One character for each button, if such a game has no usual wiring. */
  button_names?: string;
}

export type Edit =
  /** Gives a light a state, or swaps a tile into this cell. */
  | { kind: "set"; row: number; column: number; value: number }
  /** Moves one light on to its next state. */
  | { kind: "cycle"; row: number; column: number }
  /** Makes or fills a hole. With the last such edit's `whole`, a cell comes back as it was. */
  | { kind: "hole"; row: number; column: number; whole?: string }
  | { kind: "resize"; rows: number; columns: number }
  /** Lights above the new last state go dark. */
  | { kind: "states"; states: number }
  /** Takes the cells of another board, given as text or an ID, as the goal. */
  | { kind: "goal"; drawn: string }
  /** Wires a button from the cells after one press of it, and takes them unless `pressed` is false. */
  | { kind: "learn"; button: number; after: Board["cells"]; pressed?: boolean }
  /** Exchanges two cells of a slide board, or of its goal. */
  | { kind: "swap" | "swap-goal"; from: Place; to: Place }
  /** Renames a tile, in the goal too. Another tile's name makes the two alike, and "0" a gap. */
  | { kind: "rename"; row: number; column: number; name: string }
  /** Makes a cell a wall, or a wall a tile. */
  | { kind: "wall"; row: number; column: number }
  /** Leaves a cell of the goal open to any tile, or fills it again. */
  | { kind: "open"; row: number; column: number }
  /** Takes the usual board of a layout. For a cube, a square size is that of a face. */
  | { kind: "layout"; layout: Layout; rows: number; columns: number }
  /** Makes the board a graph of so many cells, in one row. */
  | { kind: "graph"; cells: number }
  /** Joins two cells of a graph, or parts them. */
  | { kind: "edge"; from: Place; to: Place }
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
  time_limit?: number;
  /** Without a time limit, goes on until the shortest solution is proved. */
  optimal?: boolean;
  /** The cap on tables and search, in bytes: 128 MiB by default. */
  memory?: number;
  /** Called about ten times a second during long work. It must not call the engine. */
  on_progress?: (progress: Progress) => void;
  /** @deprecated Use `time_limit`. */
  timeLimit?: number;
  /** @deprecated Use `on_progress`. */
  onProgress?: (progress: Progress) => void;
}

/** The effort, and settings for what the board leaves open, as the command line's flags are. */
export interface Options extends Effort, Omit<Request, "board"> {
  /** Passes over unknown keys in a request, though not in the options. */
  ignore_unknown?: boolean;
}

export interface Updates {
  /** Called with each better solution or bound. It must not call the engine. */
  on_update?: (best: Update) => void;
}

export interface All {
  /** Seeks every shortest solution, or for a hint or a plan every best move. Implies `optimal`. */
  all?: boolean;
}

export interface Listing extends All {
  /** With `all`, how many of the solutions to list: 100 by default. */
  list?: number;
}

/** Updates come at a pace that a player can follow. */
export interface Planning extends Options, Updates, All {
  /** Sets the time to suit the board, in place of `time_limit`. */
  patience?: "none" | "usual" | "guide" | "long";
  /** A plan from an earlier search, which is kept until a shorter one is found. */
  known?: Plan;
}

export interface Series {
  /** `hard` by default: any solvable board, each as likely as another. */
  difficulty?: Exclude<Level, object>;
  /** Instead, the exact length of the shortest solution. */
  length?: number;
  /** Only boards that have just one shortest solution. */
  unique?: boolean;
  /** Either of those, as a `Game` takes it. */
  level?: Level;
  /** Gives the same boards as `tilewise new --seed`. Random by default. */
  seed?: number | bigint | string;
  /** 1 by default. */
  count?: number;
}

/** Levels whose lengths rise evenly: one for each, unless there is a `count`. */
export interface Pack extends Pick<Series, "unique" | "seed" | "count"> {
  length: [first: number, last: number] | `${number}..${number}`;
}

/** A short, stable name for what is wrong, such as `syntax`, `ambiguous` or `limit`. */
export type ErrorKind = string;

/** What is thrown. Its `message` joins the place, the cause and the remedy. */
export interface TilewiseError extends Error {
  kind: ErrorKind;
  cause: string;
  /** The cause in a player's words, where they differ. */
  plain_cause?: string;
  /** The place in the text, counted from 1. */
  line: number | null;
  column: number | null;
  /** The option that would mend it, and any values to choose from. */
  remedy: { key: string; values: string[] } | null;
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
  remarks?: string[];
  puzzle?: Family;
  size?: Size;
  goal?: Board["goal"];
  rule?: Rule | "custom";
  /** Left out for `square`. */
  layout?: Layout;
  /** Only for a graph. */
  edge_count?: number;
  wrap?: boolean;
  states?: number;
  metric?: Metric;
}

export interface Solved extends Bounds {
  status: "solved";
  /** Flip: how often to press each button. */
  presses?: number[][];
  /** Slide: the tiles moved, and a letter for the way that each goes. */
  tiles?: (number | More<string>)[];
  moves?: string;
  /** Where tiles are alike or gaps are several: the cell that each tile leaves. */
  cells?: Place[];
  /** The moves in the notation that `moves_as` asked for. */
  solution?: string;
  moves_as?: string;
  /** From `hint`, unless the board is at its goal. A name is that of the tile to push. */
  next?: Move | More<string>;
}

export interface Unsolvable {
  status: "unsolvable";
  /** What a player should check. */
  advice: string;
  /** The goals that the board can reach, if there are any. */
  remedy?: TilewiseError["remedy"];
  /** Flip: every cell whose change alone makes the board solvable, the likeliest slip first. */
  suspects?: [row: number, column: number][];
  /** Slide: pairs of tiles that may have been confused. */
  suspect_tiles?: [number, number][];
  /** The proof in words, and for a flip board as weights. */
  reason: string;
  proofs?: number[][][];
}

/** What `all` adds to an answer. */
export interface Every {
  /** The exact number of shortest solutions: a bigint from 2^53 on. */
  count?: number | bigint;
  solutions?: Pick<Solved, "presses" | "tiles" | "moves" | "cells" | "solution" | "moves_as">[];
  /** From `hint`: every move that begins a shortest solution. */
  best?: NonNullable<Solved["next"]>[];
  /** The limit that came first, if one did. */
  unfinished?: string;
}

/** The object that `tilewise solve --format json` prints. */
export type Answer = Subject &
  Every &
  (
    | Solved
    | Unsolvable
    | ({ status: "invalid" | "unknown"; error: string } & Partial<
        Pick<TilewiseError, "kind" | "remedy">
      >)
  );

/** The object that `tilewise analyze --format json` prints, with the keys of its family. */
export interface Analysis extends Subject {
  /** The number of boards at each distance from the goal. */
  depths?: number[];
  cells?: number;
  buttons?: number;
  nullity?: number;
  solvable_share?: number;
  odds?: [prime: number, power: number][];
  quiet_patterns?: number[][][];
  worst_case?: number;
  /** The number of solvable slide boards, in digits. */
  boards?: string;
  boards_log10?: number;
  /** The limit that cut the work short. */
  unfinished?: string;
}

/** A solution as plain data, which can cross from a worker to a game. */
export interface Plan {
  moves: Move[];
  lower_bound: number;
  /** With `all`: shortest solutions that begin with the other best moves. */
  others?: Move[][];
}

/** What the owner of an unsolvable board may have got wrong. */
export interface Slip {
  /** The likeliest of the suspect lights, and the state that would mend it. */
  cell: [row: number, column: number, value: number] | null;
  /** The only two tiles that are out of place. */
  tiles: [number, number] | null;
  /** The named goals that the tiles can reach. */
  goals: SlideGoal[];
}

export type Update = { status: "solved"; plan: Plan } & Bounds;

export type Finding =
  | Update
  | {
      status: "unsolvable";
      /** What a player should check, and the lights or tiles to mark. */
      advice: string;
      suspects: [row: number, column: number][];
      /** Pairs of tiles that may have been confused, the likeliest first. */
      suspect_tiles: [number, number][];
      /** The named goals that the board can reach. */
      goals: (FlipGoal | SlideGoal)[];
      /** The proof, and a flip board's weights in it, row by row. */
      reason: string;
      weights: number[];
      slip: Slip;
    }
  | { status: "unknown"; error: string; cause: string };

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
  /** The distance to the goal after the legal moves, if it was proved. */
  left?: number;
  /** Under `moves_as: "either"`: what the moves were taken to name. */
  moves_as?: string;
  reason?: string;
  remark?: string;
  wasted?: Waste[];
}

export interface Step {
  move: Move;
  /** On a slide board, the way that the tile goes. */
  direction?: Direction;
  /** On a board with a `tiling`: where the tile stands, and its number among the `cells`. */
  cell?: Place;
  tile?: number;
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
  /** Whether the plan is good enough to show. If not, search from the board as it stands. */
  plan_ready: boolean;
  guided: boolean;
  can_redo: boolean;
  won: boolean;
  score: {
    /** By the moves alone, and as capped for hints or a second win. */
    stars: number;
    earned_stars: number;
    /** The board's first win, with no help. */
    unaided: boolean;
    repeated: boolean;
    hints: number;
    /** Null for a win in under a hundredth of a second. */
    moves_per_second: number | null;
    over_par: number | null;
    /** @deprecated Use `over_par`. */
    overPar: number | null;
  } | null;
}

/** Only a board's first win, with no hint, sets a record. */
export interface Best {
  wins: number;
  moves: number | null;
  over_par: number | null;
  milliseconds: number | null;
  /** The best averages, in milliseconds. */
  average_of_5?: number;
  average_of_12?: number;
}

/** The mean milliseconds without the best and the worst win; "DNF" if more than one had help. */
export type Average = number | "DNF";

export interface Win {
  /** Its place among all wins of its puzzle and level, from 1. */
  number: number;
  milliseconds: number;
  moves: number;
  hints: number;
  moves_per_second: number | null;
  /** Of this win and those before it; null until there are enough. */
  average_of_5: Average | null;
  average_of_12: Average | null;
}
