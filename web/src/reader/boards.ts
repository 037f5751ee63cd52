/** From a reading to the board of an entry, with all that the player has chosen and mended. */

import { keyOf } from "../board/cells.js";
import { type Board, type Corners, edit, type Reading, type Request, read } from "../engine.js";
import { checkSize } from "../limits.js";
import { title } from "../puzzles.js";
import type { Found } from "../solve/shot.js";

type Cells = Board["cells"];

/** The most that the reader tells apart. */
export const MOST_COLOURS = 4;

export function withCells(board: Board, cells: Cells): Board {
  const [[rows, columns], none] = [board.size, board.puzzle === "flip" ? "_" : "#"];
  const spelled = cells.map((cell) => (cell === null ? none : (board.tiling?.names[cell] ?? cell)));
  const row = (_: unknown, at: number): typeof spelled =>
    spelled.slice(at * columns, (at + 1) * columns);
  return read({ ...board.request, board: Array.from({ length: rows }, row) });
}

export function isLike(a: Board, b: Board): boolean {
  return a.puzzle === b.puzzle && String(a.size) === String(b.size);
}

/** Whether the chosen puzzle is like a reading's, but for states that the image does not show. */
export function hasMoreStates(chosen: Board, { puzzle, board, states = 2 }: Reading): boolean {
  const isSameSize = String(chosen.size) === String([board.length, board[0]?.length]);
  const isAlike = chosen.puzzle === puzzle && isSameSize && !chosen.drawing;
  return isAlike && (chosen.request.states ?? 0) > states;
}

export function plainBoard({ reading: _, ...request }: Reading): Board {
  const board = read(request as Request);
  checkSize(board.size);
  return board;
}

/**
 * An image shows no rules, so those that were chosen hold as far as they fit, as for pasted rows.
 * `hasOwnGoal` is false if the chosen goal must give way to the image's.
 */
export function underRules(plain: Board, chosen: Board, hasOwnGoal: boolean): Board {
  const { rule, wrap, metric, states, buttons, goal } = chosen.request;
  if (chosen.puzzle !== plain.puzzle || chosen.drawing || states !== plain.request.states)
    return plain;
  const fits = isLike(chosen, plain);
  const rules = {
    ...(fits && buttons ? { buttons, rule: undefined, wrap: undefined } : { rule, wrap, metric }),
    ...(hasOwnGoal && (fits || chosen.goal !== "custom") && { goal }),
  };
  try {
    return read({ ...plain.request, ...rules });
  } catch {
    return plain;
  }
}

/** The same for all boards of one puzzle. */
export function rulesOf(board: Board): string {
  return edit(board, { kind: "clear" }).id;
}

/** What became of the chosen puzzle, when `board` was made of it and of the `plain` reading. */
export function remarksOn(plain: Board, chosen: Board, board: Board): string[] {
  const isDrawn = chosen.goal === "custom";
  if (rulesOf(board) === rulesOf(chosen)) {
    if (board.id === plain.id) return [];
    return [isDrawn ? "your goal is kept" : `the rules of ${title(chosen)} are kept`];
  }
  // Tiles in place of lights need no word, unless the player's own work goes with them.
  if (chosen.puzzle !== plain.puzzle && !isDrawn && !chosen.request.buttons) return [];
  const name = title(chosen) + (isDrawn ? " with its goal" : "");
  const outcome = board.id === plain.id ? "the puzzle has changed" : "only its rules are kept";
  return [`${name} does not fit this image, so ${outcome}`];
}

export function recoloured(cells: Cells, order: number[] | undefined): Cells {
  return cells.map((state) => (state === null ? null : (order?.[state] ?? state)));
}

export function foundOf({ reading }: Reading, board: Board, order?: number[]): Found {
  const corners = reading.corners.map((point) => point.map((at) => Math.round(at * 10) / 10));
  return {
    corners: corners as Corners,
    cells: recoloured(board.cells, order),
    doubts: reading.doubts.map((place) => keyOf(board, place)),
    order,
    why: reading.why,
  };
}

export function mendedCells({ cells }: Board, found: Found): number[] {
  return [...cells.keys()].filter((cell) => cells[cell] !== found.cells[cell]);
}

/** The cells of a new reading, with the mends that made `mended` out of the reading before. */
export function withMends(fresh: Board, cells: Cells, mended: Board, before: Found): Cells {
  const result = [...cells];
  const isSameTiles = String([...cells].sort()) === String([...mended.cells].sort());
  const fits = fresh.puzzle === "flip" || (isSameTiles && fresh.goal === mended.goal);
  if (!isLike(fresh, mended) || !fits) return result;
  const settled = new Set<number>();
  for (const cell of mendedCells(mended, before)) {
    const value = mended.cells[cell] ?? null;
    if (fresh.puzzle === "slide" && result[cell] !== value) {
      const from = result.findIndex((tile, at) => tile === value && !settled.has(at));
      result[from] = result[cell] ?? null;
    }
    if (fresh.puzzle === "slide" || (value ?? 0) < (fresh.request.states ?? 2))
      result[cell] = value;
    settled.add(cell);
  }
  return result;
}
