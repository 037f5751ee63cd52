/** The edits that make a slide board other than ordinary, each chosen under Tiles or Goal. */

import { locate } from "../board/cells.js";
import { freeNumber, tileName } from "../board/tiles.js";
import { type Board, edit } from "../engine.js";

export const BRUSHES = {
  wall: { label: "Wall", hint: "Tap a cell to make it a wall, or a tile again." },
  gap: { label: "Gap", hint: "Tap a tile to make it a gap, or a gap to fill it." },
  alike: { label: "Alike", hint: "Tap a tile, and then those that look like it." },
  name: { label: "Name", hint: "Tap a tile to give it a name or a number." },
  order: { label: "Arrange", hint: "Swap tiles to set the goal." },
  open: { label: "Any tile", hint: "Tap the cells where any tile will do." },
};
export type Brush = keyof typeof BRUSHES;

export function brushesOf({ puzzle }: Board, tool: string): Brush[] {
  if (tool === "tiles") return ["wall", "gap", "alike", "name"];
  return puzzle === "slide" && tool === "goal" ? ["order", "open"] : [];
}

export function renamed(board: Board, cell: number, name: string): Board {
  return edit(board, { kind: "rename", ...locate(board, cell), name });
}

/** The board after a tap with a brush that needs only the one cell, or with Alike the `held` one. */
export function brushed(board: Board, brush: Brush, cell: number, held = cell): Board {
  if (brush === "wall" || brush === "open")
    return edit(board, { kind: brush, ...locate(board, cell) });
  if (brush === "gap")
    return renamed(board, cell, board.cells[cell] === 0 ? String(freeNumber(board)) : "0");
  const [tile, model] = [board.cells[cell], board.cells[held] ?? 0];
  // A second tap tells the two apart again.
  return renamed(board, cell, tile === model ? String(freeNumber(board)) : tileName(board, model));
}
