import { type Board, read, type Size } from "./engine.js";
import { grouped } from "./words.js";

/** 32 x 32. Beyond it, drawing and saving a move would take longer than a frame or two. */
const MOST_CELLS = 1024;
const MOST_CHARACTERS = 100_000;

export function checkSize([rows, columns]: Size): void {
  if (rows * columns <= MOST_CELLS) return;
  throw new Error(
    `the page shows up to ${MOST_CELLS} cells, not ${rows}×${columns}; the command line takes larger boards`,
  );
}

/** Reads a board that someone pasted or linked to. */
export function readBoard(text: string, reader: (text: string) => Board = read): Board {
  if (text.length > MOST_CHARACTERS) {
    throw new Error(`it is over the limit of ${grouped(MOST_CHARACTERS)} characters`);
  }
  const board = reader(text);
  checkSize(board.size);
  if ((board.request.buttons?.length ?? 0) > MOST_CELLS) {
    throw new Error(`the page shows up to ${MOST_CELLS} buttons`);
  }
  return board;
}
