/** Between cells, which are numbered row by row, and moves. */

import type { Board, Move } from "../engine.js";

export function locate(board: Board, cell: number): { row: number; column: number } {
  return { row: Math.floor(cell / board.size[1]), column: cell % board.size[1] };
}

/** Whether each button lies on a cell. */
export function isSeated(board: Board): boolean {
  return !board.request.buttons || board.seated_buttons === true;
}

/** The move that a tap on a cell stands for. */
export function moveAt(board: Board, cell: number): Move | undefined {
  if (board.puzzle === "slide") return board.cells[cell] || undefined;
  if (board.cells[cell] === null || !isSeated(board)) return undefined;
  const { row, column } = locate(board, cell);
  return board.request.buttons ? [0, cell] : [row, column];
}

/** A number for each different move: the tile's, or the button's. */
export function keyOf(board: Board, move: Move): number {
  return typeof move === "number" ? move : move[0] * board.size[1] + move[1];
}
