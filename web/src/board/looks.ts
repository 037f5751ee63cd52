/** What each cell of a board should look like, and be called. */

import type { Board } from "../engine.js";
import { presetOf } from "../puzzles.js";
import { capital, place } from "../words.js";
import { isSeated, locate } from "./cells.js";
import type { Mark, Marks } from "./marks.js";

/** What is drawn over a board. All but `marks` and `button` name cells. */
export interface Overlay {
  marks?: Marks;
  /** Picked up, or wired to the chosen button. */
  chosen?: number[];
  /** Probably entered wrongly. */
  suspects?: number[];
  /** Each cell's weight in the proof that there is no solution. */
  weights?: number[];
  /** Not entered yet. */
  unknown?: number[];
  /** The free button that is being wired. */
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
const SPOKEN_MARKS: Record<string, string> = {
  "↑": "up",
  "→": "right",
  "↓": "down",
  "←": "left",
  w: "white",
  b: "black",
};

function lightFaces(board: Board): Face[] {
  const marks = [...(presetOf(board)?.marks ?? "")];
  const isPlain = board.request.states === 2 && marks.length === 0;
  return board.cells.map((state): Face => {
    if (state === null) return { classes: "hole", text: "", spoken: "hole", style: {} };
    const name = marks[state] ?? String(state);
    return {
      classes: `light ${state > 0 ? "lit" : "dark"} ${isPlain ? "plain" : ""}`,
      text: isPlain ? "" : name,
      spoken: isPlain ? (state > 0 ? "on" : "off") : (SPOKEN_MARKS[name] ?? name),
      style: { "--hue": HUES[(state - 1) % HUES.length] ?? 0 },
    };
  });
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
  const marks = isSeated(board) ? overlay.marks : undefined;
  const [chosen, suspects, unknown] = [
    new Set(overlay.chosen),
    new Set(overlay.suspects),
    new Set(overlay.unknown),
  ];
  return (isFlip ? lightFaces(board) : tileFaces(board)).map((known, cell) => {
    const face = unknown.has(cell)
      ? { classes: "unknown", text: "", spoken: "empty", style: {} }
      : known;
    const mark = marks?.get(isFlip ? cell : (board.cells[cell] ?? 0));
    const { row, column } = locate(board, cell);
    const weight = overlay.weights?.[cell] ?? 0;
    const notes = [
      face.spoken,
      weight > 0 && `weight ${weight} in the proof`,
      mark?.spoken,
      chosen.has(cell) && "chosen",
      suspects.has(cell) && "check this one",
    ];
    const classes = [face.classes, chosen.has(cell) && "chosen", suspects.has(cell) && "suspect"];
    return {
      ...face,
      classes: classes.filter(Boolean).join(" "),
      spoken: `${capital(place(row, column))}: ${notes.filter(Boolean).join(", ")}`,
      mark,
      weight: weight > 0 ? `◆${board.request.states === 2 ? "" : weight}` : "",
    };
  });
}
