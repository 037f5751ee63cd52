/** A solution, as it is drawn on the board. */

import type { Board, Direction, Move, Step } from "../engine.js";
import { counted, WAYS } from "../words.js";
import { keyOf, originOf } from "./cells.js";

export interface Mark {
  badge: string;
  spoken: string;
  isFaint: boolean;
  direction?: Direction;
}

/** By the number of the button, or of the tile's cell. */
export type Marks = Map<number, Mark>;

/** Every press at once, as their order does not matter. */
export function pressMarks(board: Board, moves: Move[]): Marks {
  const counts = new Map<number, number>();
  for (const key of moves.map((move) => keyOf(board, move)))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  const isCounted = (board.request.states ?? 2) > 2;
  const mark = (count: number): Mark => ({
    badge: isCounted ? `×${count}` : "",
    spoken: count === 1 ? "press" : `press ${counted(count, "time")}`,
    isFaint: false,
  });
  return new Map([...counts].map(([key, count]) => [key, mark(count)]));
}

/** Adds the moves that are as good as the next, and marks them as it is marked. */
export function withOtherMoves(marks: Marks, board: Board, others: Step[]): Marks {
  for (const step of others) {
    const key = board.puzzle === "flip" ? keyOf(board, step.move) : originOf(board, step);
    // Beside several gaps, the next move's own tile may have another way.
    if (marks.get(key)?.isFaint === false) continue;
    marks.set(key, { badge: "", spoken: "as good", isFaint: false, direction: step.direction });
  }
  return marks;
}

/** The next move stands out, and those after it are faint. */
export function stepMarks(board: Board, steps: Step[]): Marks {
  if (board.puzzle === "flip") {
    const marks = pressMarks(
      board,
      steps.map(({ move }) => move),
    );
    for (const mark of [...marks.values()].slice(1))
      Object.assign(mark, { isFaint: true, spoken: "press later" });
    return marks;
  }
  const marks: Marks = new Map();
  for (const [turn, step] of steps.entries()) {
    const [cell, { direction = "U", tile = step.move }] = [originOf(board, step), step];
    // A tile that moves twice has left its cell by then.
    if (marks.has(cell) || board.cells[cell] !== tile) break;
    const spoken = `goes ${WAYS[direction]} ${turn === 0 ? "next" : `in move ${turn + 1}`}`;
    marks.set(cell, { badge: "", spoken, isFaint: turn > 0, direction });
  }
  return marks;
}
