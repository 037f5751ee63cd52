/** Typing a board in reading order, from the cursor on. */

import type { BoardView } from "../board/view.js";
import type { Draft } from "./draft.js";

const ENDS = [" ", ",", "Enter"];

/** `apply` runs a change to the draft, and redraws. */
export function acceptTyping(
  view: BoardView,
  draft: Draft,
  apply: (change: () => void) => void,
): void {
  let digits = "";
  let isMidEntry = false;
  const advance = (): void => view.moveCursor((view.cursor + 1) % draft.board.cells.length);
  const commit = (): void => {
    const value = Number(digits);
    digits = "";
    apply(() => {
      draft.set(view.cursor, value);
      advance();
    });
  };
  view.grid.addEventListener("click", () => {
    digits = "";
    isMidEntry = false;
  });
  view.grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const { cells, request, puzzle } = draft.board;
    if (/^\d$/.test(event.key)) {
      digits += event.key;
      isMidEntry = true;
      // A number ends by itself when no further digit could fit.
      if (digits === "0" || Number(digits) * 10 >= (request.states ?? cells.length)) commit();
    } else if (isMidEntry && ENDS.includes(event.key)) {
      if (digits) commit();
      isMidEntry = false;
    } else if (puzzle === "flip" && ["x", "_"].includes(event.key)) {
      apply(() => draft.toggleHole(view.cursor));
      advance();
    } else {
      digits = "";
      isMidEntry = false;
      return;
    }
    event.preventDefault();
  });
}
