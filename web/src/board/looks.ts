/** What each cell of a board should look like, and be called. */

import type { Board } from "../engine.js";
import { capital, cellName } from "../words.js";
import { isRing, isSeated, locate } from "./cells.js";
import type { Mark, Marks } from "./marks.js";
import { skinOf } from "./skins.js";
import { hasOwnGoal, tileName } from "./tiles.js";

/** What is drawn over a board. All but `marks` and `button` name cells. */
export interface Overlay {
  marks?: Marks;
  /** Picked up, or changed by the button that is being learned. */
  chosen?: number[];
  /** Those of which the player is to tap one. */
  offered?: number[];
  /** What that button was thought to change. */
  wired?: number[];
  /** A number that is being typed. */
  typed?: { cell: number; text: string };
  /** Probably entered wrongly. */
  suspects?: number[];
  /** Changed by hand since they were read from an image. */
  mended?: number[];
  /** Each cell's weight in the proof that there is no solution. */
  weights?: number[];
  /** Not entered yet. */
  unknown?: number[];
  /** The button that is being learned. */
  button?: number;
  /** Whether the board stands for its goal, so that open cells show no tile. */
  isGoal?: boolean;
}

export interface Look {
  classes: string;
  text: string;
  spoken: string;
  /** CSS properties of the cell's face. */
  style: Record<string, number>;
  mark: Mark | undefined;
  /** Its part in a proof, as it is drawn. */
  weight: string;
  /** A small label in the corner. */
  tag?: string;
}

type Face = Omit<Look, "mark" | "weight">;

const HUES = [42, 200, 350, 110, 265, 18, 228, 165];
/** A longer name is set smaller, to fit its tile. */
const MOST_LETTERS = 3;
const MOST_SPOKEN_EDGES = 12;

function lightFaces(board: Board): Face[] {
  const skin = skinOf(board);
  const isPlain = !skin && board.request.states === 2;
  const face = (state: number): Face => {
    const glow = state > 0 ? "lit" : "dark";
    if (skin?.isWritten) {
      const [text, style] = [skin.states[state] ?? "", { "--depth": state / skin.states.length }];
      return { classes: `light ${skin.name} state-${state}`, text, spoken: text, style };
    }
    if (skin) {
      const classes = `light drawn-as ${skin.name} state-${state}`;
      return { classes, text: "", spoken: skin.states[state] ?? "", style: {} };
    }
    return {
      classes: `light ${glow} ${isPlain ? "plain" : ""}`,
      text: isPlain ? "" : String(state),
      spoken: isPlain ? (state > 0 ? "on" : "off") : String(state),
      style: { "--hue": HUES[(state - 1) % HUES.length] ?? 0 },
    };
  };
  const hole = { classes: "hole", text: "", spoken: "hole", style: {} };
  const faces = board.cells.map((state) => (state === null ? hole : face(state)));
  return board.drawing?.kind === "graph" ? withEdges(board, faces) : faces;
}

/** Says in words what the lines of a graph show. */
function withEdges(board: Board, faces: Face[]): Face[] {
  const joined = faces.map((): number[] => []);
  for (const [a = 0, b = 0] of board.request.edges ?? []) {
    joined[a]?.push(b);
    joined[b]?.push(a);
  }
  return faces.map((face, cell) => {
    const others = joined[cell] ?? [];
    const names =
      others.length > MOST_SPOKEN_EDGES
        ? `${others.length} cells`
        : others.map((other) => cellName(board, other)).join(" and ");
    const tag = isRing(board) ? String(cell + 1) : undefined;
    return { ...face, tag, spoken: `${face.spoken}, joined to ${names || "nothing"}` };
  });
}

function tileFaces(board: Board, isGoal = false): Face[] {
  const homes = new Map(board.goal_cells.map((tile, cell) => [tile, cell]));
  const open = new Set(board.tiling?.open_cells);
  const placed = new Set(open.size > 0 ? board.goal_cells.filter((_, at) => !open.has(at)) : []);
  const showsGoal = board.tiling && hasOwnGoal(board);
  const called = (tile: number): string => (tile ? `tile ${tileName(board, tile)}` : "gap");
  return board.cells.map((tile, cell): Face => {
    if (tile === null) return { classes: "wall", text: "", spoken: "wall", style: {} };
    if (isGoal && open.has(cell))
      return { classes: "any", text: "?", spoken: "any tile", style: {} };
    const wanted = open.has(cell) ? null : (board.goal_cells[cell] ?? null);
    const isHome = wanted === tile;
    const { row, column } = locate(board, isHome ? cell : (homes.get(tile) ?? cell));
    const style = { "--home-row": row, "--home-column": column };
    const face: Face = { classes: "gap", text: "", spoken: called(tile), style };
    if (tile) {
      face.text = tileName(board, tile);
      const isSpare = open.size > 0 && !placed.has(tile);
      face.classes = isHome ? "tile home" : isSpare ? "tile spare" : "tile";
      face.spoken += isHome ? ", at home" : isSpare ? ", may end anywhere" : "";
    }
    if (board.tiling && face.text.length > MOST_LETTERS) {
      face.classes += " long";
      face.style["--letters"] = face.text.length;
    }
    if (showsGoal && wanted !== null && !isHome) {
      face.tag = wanted ? tileName(board, wanted) : "gap";
      face.spoken += `, goal is ${called(wanted)}`;
    }
    return face;
  });
}

export function looksOf(board: Board, overlay: Overlay): Look[] {
  const isFlip = board.puzzle === "flip";
  const { marks, button } = isSeated(board) ? overlay : ({} as Overlay);
  const missing = new Set(overlay.unknown);
  const flags: [name: string, spoken: string, cells: Set<number | undefined>][] = [
    ["pressed", "the one to press", new Set([button])],
    ["unwired", "not known yet", new Set(isSeated(board) ? board.unknown_buttons : [])],
    ["wired", "was wired to it", new Set(overlay.wired)],
    ["chosen", "chosen", new Set(overlay.chosen)],
    ["chosen", "mended", new Set(overlay.mended)],
    ["offered", "tap to choose", new Set(overlay.offered)],
    ["suspect", "check this one", new Set(overlay.suspects)],
  ];
  return (isFlip ? lightFaces(board) : tileFaces(board, overlay.isGoal)).map((known, cell) => {
    const text = overlay.typed?.cell === cell ? overlay.typed.text : "";
    const isBlank = text || missing.has(cell);
    const face = isBlank ? { classes: "unknown", text, spoken: text || "empty", style: {} } : known;
    const mark = marks?.get(cell);
    const weight = overlay.weights?.[cell] ?? 0;
    const raised = flags.filter(([, , cells]) => cells.has(cell));
    const notes = [
      face.spoken,
      weight > 0 && `weight ${weight} in the proof`,
      mark?.spoken,
      ...raised.map(([, spoken]) => spoken),
    ];
    const moving = mark?.direction ? [mark.isFaint ? "moving" : "moving first"] : [];
    return {
      ...face,
      classes: [face.classes, ...moving, ...raised.map(([name]) => name)].join(" "),
      spoken: `${capital(cellName(board, cell))}: ${notes.filter(Boolean).join(", ")}`,
      mark,
      weight: weight > 0 ? `◆${board.request.states === 2 ? "" : weight}` : "",
    };
  });
}
