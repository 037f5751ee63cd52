/** Between cells, which are numbered row by row, and moves. */

import type { Board, Direction, Move, Place, Step } from "../engine.js";

export const OFFSETS: Record<Direction, Place> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
const NET = [
  ["", "top"],
  ["left", "front", "right", "back"],
  ["", "bottom"],
];

export function locate(board: Board, cell: number): { row: number; column: number } {
  return { row: Math.floor(cell / board.size[1]), column: cell % board.size[1] };
}

/** Whether each button lies on a cell. */
export function isSeated(board: Board): boolean {
  return !board.request.buttons || board.seated_buttons === true;
}

/** The press that a tap on a light stands for. */
export function pressAt(board: Board, cell: number): Move | undefined {
  if (board.cells[cell] === null || !isSeated(board)) return undefined;
  return board.request.buttons ? [0, cell] : placeOf(board, cell);
}

export function placeOf(board: Board, cell: number): Place {
  const { row, column } = locate(board, cell);
  return [row, column];
}

/** The number of a move's button, or of the cell whose tile it pushes. */
export function keyOf(board: Board, move: Move): number {
  if (typeof move === "number") return board.cells.indexOf(move);
  const [row, column] = "cell" in move ? move.cell : move;
  return row * board.size[1] + column;
}

export function originOf(board: Board, { cell, move }: Step): number {
  return keyOf(board, cell ?? move);
}

/** The cell into which a step's tile goes. */
export function cellAfter(board: Board, step: Step): number {
  return originOf(board, step) + keyOf(board, OFFSETS[step.direction ?? "U"]);
}

/** Whether a cell of the rectangle is part of the layout, if only as a hole. */
export function hasPlace({ drawing }: Board, cell: number): boolean {
  return drawing?.centres[cell] !== null;
}

/** On a cube: a cell's face, where that is on the net, and where the cell is on it. */
export function onCube(
  board: Board,
  cell: number,
): { face: string; onNet: Place; row: number; column: number } | undefined {
  if (board.drawing?.kind !== "cube") return undefined;
  const [side, { row, column }] = [board.size[0] / 3, locate(board, cell)];
  const onNet: Place = [Math.floor(row / side), Math.floor(column / side)];
  return { face: NET[onNet[0]]?.[onNet[1]] ?? "", onNet, row: row % side, column: column % side };
}

/** Whether the board is a graph whose cells stand in a ring, and go by their numbers. */
export function isRing({ drawing, size }: Board): boolean {
  return drawing?.kind === "graph" && size[0] === 1;
}
