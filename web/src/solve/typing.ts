/** Typing a board in reading order, from the cursor on. */

import { hasPlace } from "../board/cells.js";
import { tilesOf } from "../board/tiles.js";
import type { BoardView } from "../board/view.js";
import type { Board } from "../engine.js";
import { onKey } from "../ui/dom.js";
import { mention } from "../ui/notices.js";
import type { Apply } from "./card.js";
import type { Draft, State } from "./draft.js";

const SEPARATORS = [",", ";", "/", "|", "#"];
/** These tap the cell at the cursor, except among typed cells. */
const SPACES = [" ", "Enter"];

/** The highest number that a cell can take. */
function highest(board: Board): number {
  const { request, first_state = 0, tiling } = board;
  if (request.states) return first_state + request.states - 1;
  return Math.max(...tilesOf(board).filter((tile) => !tiling?.names[tile]));
}

/** The next cell in reading order, past walls and whatever is outside the layout. */
function after(board: Board, cell: number): number {
  const next = (cell + 1) % board.cells.length;
  const isTyped = board.puzzle === "flip" ? hasPlace(board, next) : board.cells[next] !== null;
  return isTyped ? next : after(board, next);
}

export class Typing {
  /** A number that may get another digit. */
  #digits = "";
  /** The cells typed since the cursor was last moved by hand, each with the entry before it. */
  #trail: { cell: number; before: State }[] = [];
  #isTyping = false;
  readonly #view: BoardView;
  readonly #draft: () => Draft;
  readonly #apply: Apply;

  constructor(view: BoardView, draft: () => Draft, apply: Apply, signal: AbortSignal) {
    [this.#view, this.#draft, this.#apply] = [view, draft, apply];
    view.grid.addEventListener("keydown", (event) => this.#hear(event) && event.preventDefault(), {
      capture: true,
    });
    // Firefox taps a button when Space is let go, whatever became of the key's press.
    view.grid.addEventListener("keyup", (event) => this.#isTyping && event.preventDefault());
    addEventListener("pointerdown", () => this.#end(), { signal, capture: true });
    onKey(signal, (event) => {
      if (!/^\d$/.test(event.key)) return false;
      view.moveCursor(view.cursor);
      return this.#hear(event);
    });
  }

  get pending(): { cell: number; text: string } | undefined {
    return this.#digits ? { cell: this.#view.cursor, text: this.#digits } : undefined;
  }

  /** Takes back the last digit or cell, and says whether there was one. */
  takeBack(): boolean {
    if (this.#digits) {
      this.#digits = this.#digits.slice(0, -1);
      this.#apply(() => {});
      return true;
    }
    const last = this.#trail.pop();
    if (!last) return false;
    this.#apply((draft) => draft.earlier.at(-1) === last.before && draft.undo());
    this.#view.moveCursor(last.cell);
    return true;
  }

  #hear({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey || ["Shift", "Control", "Meta", "Alt"].includes(key))
      return false;
    const { board, state } = this.#draft();
    const cell = this.#view.cursor;
    if (/^\d$/.test(key)) {
      this.#digits += key;
      this.#isTyping = true;
      // A number ends by itself when no further digit could fit.
      if (this.#digits === "0" || Number(this.#digits) * 10 > highest(board)) this.#commit();
      else this.#apply(() => {});
    } else if (SEPARATORS.includes(key) || (this.#isTyping && SPACES.includes(key))) this.#commit();
    else if (key === "Backspace" || key === "Delete") {
      if (!this.takeBack()) this.#apply((draft) => draft.erase(cell));
    } else if (["x", "_"].includes(key) && board.puzzle === "flip" && state.tool !== "goal") {
      this.#commit();
      const stays = key === "_" && board.cells[this.#view.cursor] === null;
      this.#enter((draft, at) => stays || draft.toggleHole(at));
    } else {
      this.#end();
      return false;
    }
    return true;
  }

  #commit(): void {
    if (!this.#digits) return;
    const value = Number(this.#digits);
    this.#digits = "";
    const { board, state } = this.#draft();
    const isRepeat = state.entered?.includes(value) && board.cells[this.#view.cursor] !== value;
    if (isRepeat) mention(`${value || "The gap"} was typed before, and has now moved here.`);
    this.#enter((draft, cell) => draft.type(cell, value));
  }

  /** Makes a change at the cursor, and moves on unless it is refused. */
  #enter(change: (draft: Draft, cell: number) => void): void {
    this.#isTyping = true;
    this.#apply((draft) => {
      const [cell, last] = [this.#view.cursor, draft.earlier.at(-1)];
      change(draft, cell);
      const pushed = draft.earlier.at(-1);
      this.#trail.push({ cell, before: pushed && pushed !== last ? pushed : draft.state });
      this.#view.moveCursor(after(draft.board, cell));
    });
  }

  /** A number that was begun still counts, and the cursor stays on it. */
  #end(): void {
    const cell = this.pending?.cell;
    this.#commit();
    if (cell !== undefined) this.#view.moveCursor(cell);
    this.#trail = [];
    this.#isTyping = false;
  }
}
