/** What each cell of a board should look like, and be called. */

import type { Board } from "../engine.js";
import { capital, place } from "../words.js";
import { isSeated, locate } from "./cells.js";
import type { Mark, Marks } from "./marks.js";
import { skinOf } from "./skins.js";

/** What is drawn over a board. All but `marks` and `button` name cells. */
export interface Overlay {
  marks?: Marks;
  /** Picked up, or changed by the button that is being learned. */
  chosen?: number[];
  /** What that button was thought to change. */
  wired?: number[];
  /** A number that is being typed. */
  typed?: { cell: number; text: string };
  /** Probably entered wrongly. */
  suspects?: number[];
  /** Each cell's weight in the proof that there is no solution. */
  weights?: number[];
  /** Not entered yet. */
  unknown?: number[];
  /** The button that is being learned. */
  button?: number;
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
}

type Face = Omit<Look, "mark" | "weight">;

const HUES = [42, 200, 350, 110, 265, 18, 228, 165];

function lightFaces(board: Board): Face[] {
  const skin = skinOf(board);
  const isPlain = !skin && board.request.states === 2;
  const face = (state: number): Face => {
    const glow = state > 0 ? "lit" : "dark";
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
  return board.cells.map((state) => (state === null ? hole : face(state)));
}

function tileFaces(board: Board): Face[] {
  const homes = new Map(board.goal_cells.map((tile, cell) => [tile, cell]));
  return board.cells.map((tile, cell): Face => {
    const { row, column } = locate(board, homes.get(tile) ?? cell);
    const style = { "--home-row": row, "--home-column": column };
    if (!tile) return { classes: "gap", text: "", spoken: "gap", style };
    const isHome = homes.get(tile) === cell;
    return {
      classes: isHome ? "tile home" : "tile",
      text: String(tile),
      spoken: `tile ${tile}${isHome ? ", at home" : ""}`,
      style,
    };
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
    ["suspect", "check this one", new Set(overlay.suspects)],
  ];
  return (isFlip ? lightFaces(board) : tileFaces(board)).map((known, cell) => {
    const text = overlay.typed?.cell === cell ? overlay.typed.text : "";
    const isBlank = text || missing.has(cell);
    const face = isBlank ? { classes: "unknown", text, spoken: text || "empty", style: {} } : known;
    const mark = marks?.get(isFlip ? cell : (board.cells[cell] ?? 0));
    const { row, column } = locate(board, cell);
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
      spoken: `${capital(place(row, column))}: ${notes.filter(Boolean).join(", ")}`,
      mark,
      weight: weight > 0 ? `◆${board.request.states === 2 ? "" : weight}` : "",
    };
  });
}
