/** Tiles slide to their new cells. */

import type { Board } from "../engine.js";
import { locate } from "./cells.js";

const SLIDE: KeyframeAnimationOptions = { duration: 130, easing: "cubic-bezier(.2, .7, .3, 1)" };

/** Starts each tile that moved from where it was: of alike tiles, from the nearest cell left. */
export function glide(before: Board, after: Board, cells: HTMLElement[]): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const changed = [...after.cells.keys()].filter((at) => after.cells[at] !== before.cells[at]);
  const left = new Map<number | null | undefined, number[]>();
  for (const cell of changed)
    left.set(before.cells[cell], [...(left.get(before.cells[cell]) ?? []), cell]);
  for (const cell of changed.filter((at) => after.cells[at])) {
    const to = locate(after, cell);
    const [way] = (left.get(after.cells[cell]) ?? [])
      .map((origin) => locate(after, origin))
      .map(({ row, column }) => [column - to.column, row - to.row])
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    const start = way?.map((count) => `calc(${count} * (100% + 2 * var(--seam)))`).join(" ");
    if (start) cells[cell]?.firstElementChild?.animate({ translate: [start, "0 0"] }, SLIDE);
  }
}
