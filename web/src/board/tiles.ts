/** What the tiles of a slide board are called. */

import type { Board } from "../engine.js";

export function tileName({ tiling }: Board, tile: number): string {
  return tiling?.names[tile] ?? String(tile);
}

/** The tiles and the gaps, without the walls. */
export function tilesOf({ cells }: Board): number[] {
  return cells.filter((tile) => tile !== null);
}

/** Whether some tiles are alike, or the gaps are several. */
export function hasRepeats(board: Board): boolean {
  const tiles = board.tiling ? tilesOf(board) : [];
  return new Set(tiles).size < tiles.length;
}

/** The lowest number that no tile has. */
export function freeNumber({ cells }: Board): number {
  const taken = new Set(cells);
  let number = 1;
  while (taken.has(number)) number += 1;
  return number;
}

/** Whether the player must be shown the goal, as no usual order tells it. */
export function hasOwnGoal({ goal, tiling }: Board): boolean {
  return goal === "custom" || Boolean(tiling?.open_cells.length);
}
