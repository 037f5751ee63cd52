/** The search for the board on the screen, and what it has found. */

import type { Board, Finding, Update } from "../engine.js";
import { remember, Search } from "../search.js";
import { stepsOf } from "./listing.js";
import { keepInTab, recallInTab } from "./tab.js";

/** The answer that this tab last showed for `board`. Another search might find other moves. */
function shownBefore(board: Board): Update | undefined {
  try {
    const { id, finding } = JSON.parse(recallInTab("answer") ?? "");
    return id === board.id && stepsOf(board, finding.plan, 1).length > 0 ? finding : undefined;
  } catch {
    return undefined;
  }
}

export class Solving {
  readonly search: Search;
  finding: Finding | undefined;
  #board: Board | undefined;
  /** The highest bound that the search has proved, which may be ahead of the finding's. */
  #bound = 0;
  readonly #onChange: () => void;

  constructor(signal: AbortSignal, onChange: () => void) {
    this.#onChange = onChange;
    this.search = new Search(signal, () => {
      this.#bound = Math.max(this.#bound, this.search.progress?.lower_bound ?? 0);
      if (!this.search.isRunning) this.#settle();
      onChange();
    });
  }

  /** Whether a longer search could bring anything. */
  get isOpen(): boolean {
    const { finding } = this;
    const isUnproved = !finding || (finding.status === "solved" && !finding.optimal);
    return this.#board !== undefined && !this.search.isRunning && isUnproved;
  }

  /** Turns to another board, or to none, and says whether it is another. */
  turnTo(board: Board | undefined): boolean {
    if (board?.id === this.#board?.id) return false;
    this.search.stop();
    this.#board = board;
    this.#bound = 0;
    this.finding = board && shownBefore(board);
    if (board && this.finding) remember(board, this.finding);
    else this.start("usual");
    return true;
  }

  start(patience: "usual" | "long"): void {
    if (!this.#board) return;
    if (this.finding?.status === "unknown") this.finding = undefined;
    void this.search.start(this.#board, patience, (finding) => {
      this.finding = finding;
      queueMicrotask(this.#onChange);
    });
  }

  stop(): void {
    this.search.stop();
    this.#settle();
  }

  #settle(): void {
    const [board, found] = [this.#board, this.finding];
    if (!board || found?.status !== "solved" || found.length === 0) return;
    const lower_bound = Math.max(found.lower_bound, Math.min(this.#bound, found.length));
    if (lower_bound > found.lower_bound) {
      const [plan, optimal] = [{ ...found.plan, lower_bound }, lower_bound === found.length];
      this.finding = remember(board, { ...found, plan, lower_bound, optimal });
    }
    keepInTab("answer", JSON.stringify({ id: board.id, finding: this.finding }));
  }
}
