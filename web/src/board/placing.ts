/** Where the cells of hexagons, cubes and graphs are drawn, in widths of a cell. */

import type { Board, Direction, Drawing } from "../engine.js";
import { locate, onCube } from "./cells.js";

export type Point = [across: number, down: number];

/** The room between two faces of a cube. */
export const FOLD = 0.24;
/** A hexagon is taller than it is wide, and an edge of a graph may bend outside its cells. */
const MARGINS: Record<Drawing["kind"], Point> = {
  hex: [0, 0.08],
  cube: [FOLD / 3, FOLD / 3],
  graph: [0.05, 0.05],
};

/** The library's drawing with a margin, and with a cube's faces set apart. */
export function placing(board: Board): Drawing | undefined {
  if (!board.drawing) return undefined;
  const { kind, centres, extent } = board.drawing;
  const [[left, top], fold] = [MARGINS[kind], kind === "cube" ? FOLD : 0];
  const moved = (centre: Point | null, cell: number): Point | null => {
    const [down, across] = onCube(board, cell)?.onNet ?? [0, 0];
    return centre && [centre[0] + left + across * fold, centre[1] + top + down * fold];
  };
  return {
    kind,
    centres: centres.map(moved),
    extent: [extent[0] + 2 * left + 3 * fold, extent[1] + 2 * top + 2 * fold],
  };
}

/** Where an arrow key takes the cursor: along its row, or to the nearest cell of the next. */
export function steered(board: Board, { centres }: Drawing, from: number, way: Direction): number {
  const [rows, columns] = board.size;
  const step = way === "R" || way === "D" ? 1 : -1;
  if (rows === 1) return (from + step + columns) % columns;
  const isAcross = way === "L" || way === "R";
  const row = locate(board, from).row + (isAcross ? 0 : step);
  const isInRow = (cell: number): boolean =>
    Boolean(centres[cell]) && locate(board, cell).row === row;
  if (isAcross) return isInRow(from + step) ? from + step : from;
  // Between two hexagons, down leans right and up leans left, so that each undoes the other.
  const aim = (centres[from]?.[0] ?? 0) + step / 100;
  const off = (cell: number): number => Math.abs((centres[cell]?.[0] ?? 0) - aim);
  return [...centres.keys()].filter(isInRow).sort((a, b) => off(a) - off(b))[0] ?? from;
}
