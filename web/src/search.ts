/** Runs the library's search for a player on the worker, and passes on what it says to show. */

import { ask } from "./background.js";
import type { Board, Finding, Planning, Progress, Update } from "./engine.js";
import { causeOf } from "./words.js";

const MOST_REMEMBERED = 20;

/** So that a board keeps its plan from one screen to the next. */
const remembered = new Map<string, Update>();

export function remember(board: Pick<Board, "id">, best: Update): Update {
  remembered.set(board.id, best);
  for (const id of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(id);
  return best;
}

/** One search at a time: starting another cancels the last. */
export class Search {
  #running: AbortController | undefined;
  /** The latest word from the solver, while it runs. */
  progress: Progress | undefined;
  /** Why the solver failed, if the last search ended so. */
  fault: string | undefined;
  readonly #onChange: () => void;

  /** `onChange` hears of progress, and of the search's end. */
  constructor(signal: AbortSignal, onChange: () => void) {
    this.#onChange = onChange;
    signal.addEventListener("abort", () => this.stop());
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.progress = undefined;
  }

  async start(
    board: Pick<Board, "id">,
    patience: Planning["patience"],
    take: (finding: Finding) => void,
  ): Promise<void> {
    this.stop();
    this.#running = new AbortController();
    this.fault = undefined;
    const { signal } = this.#running;
    const known = remembered.get(board.id);
    if (known) take(known);
    try {
      const last = known?.optimal
        ? known
        : await ask("plan", [board.id, { patience, known: known?.plan }], signal, (news) => {
            if ("progress" in news) this.progress = news.progress;
            else take(remember(board, news.update));
            this.#onChange();
          });
      if (!last || signal.aborted) return;
      if (last.status !== "solved") take(last);
    } catch (error) {
      const cause = causeOf(error);
      this.fault = cause;
      if (!remembered.has(board.id)) take({ status: "unknown", error: cause, cause });
    }
    this.stop();
    this.#onChange();
  }
}
