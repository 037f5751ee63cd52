/** Asks the solver for every best move of a board, so that a game can show and take any of them. */

import { ask } from "../background.js";
import type { Plan } from "../engine.js";

/** It is never cancelled, which would cost the worker its tables, so other searches wait this long. */
const SECONDS = 1;

export class BestMoves {
  readonly #signal: AbortSignal;
  readonly #onEnd: () => void;
  #isAsking = false;
  #last: { board: string; plan?: Plan } | undefined;

  constructor(signal: AbortSignal, onEnd: () => void) {
    this.#signal = signal;
    this.#onEnd = onEnd;
  }

  /** The plan with every best move, if it has been found. If not, it is sought once. */
  of(board: string): Plan | undefined {
    if (this.#last?.board === board) return this.#last.plan;
    if (!this.#isAsking) void this.#seek(board);
    return undefined;
  }

  async #seek(board: string): Promise<void> {
    this.#isAsking = true;
    const options = { all: true, time_limit: SECONDS, patience: "none" } as const;
    const found = await ask("plan", [board, options], this.#signal).catch(() => undefined);
    this.#last = { board, plan: found?.status === "solved" ? found.plan : undefined };
    this.#isAsking = false;
    this.#onEnd();
  }
}
