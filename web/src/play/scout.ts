/** Keeps the solver at work for a game: on the moves to show, then on par, then on a shorter way. */

import type { Finding, Planning, Update } from "../engine.js";
import { Search } from "../search.js";

/** The IDs of the boards that would be worth a search. */
export interface Needs {
  /** The player is waiting for moves from this one. */
  urgent?: string;
  par?: string;
  horizon?: string;
}

interface Listeners {
  /** Says whether the plan is still of use. */
  onPlan: (board: string, found: Update) => boolean;
  onProgress: () => void;
  onEnd: () => void;
}

export class Scout {
  readonly search: Search;
  isUnsolvable = false;
  /** Why the last search came to nothing. Another may do better. */
  fault: string | undefined;
  readonly #listeners: Listeners;
  /** The search in hand, or the last one. */
  #task: { board: string; need: keyof Needs; isLong: boolean } | undefined;
  #hasSoughtPar = false;

  constructor(signal: AbortSignal, listeners: Listeners) {
    this.#listeners = listeners;
    this.search = new Search(signal, listeners.onProgress);
  }

  get isSearchingLong(): boolean {
    return this.search.isRunning && this.#task?.isLong === true;
  }

  /** A search goes on while the player follows the plan, as the game can still use its result. */
  serve(needs: Needs): void {
    if (this.isUnsolvable || this.fault) return;
    const running = this.search.isRunning ? this.#task : undefined;
    if (needs.urgent) {
      if (running?.board !== needs.urgent) this.#start("urgent", needs.urgent, "guide");
    } else if (running && needs[running.need]) {
      return;
    } else if (needs.par && !this.#hasSoughtPar) {
      if (running?.board === needs.par) running.need = "par";
      else this.#start("par", needs.par, "usual");
    } else if (!needs.horizon) {
      this.stop();
    } else if (running?.board === needs.horizon) {
      running.need = "horizon";
    } else if (this.#task?.board !== needs.horizon) {
      this.#start("horizon", needs.horizon, "usual");
    }
  }

  searchLong(board: string): void {
    this.#start("horizon", board, "long");
  }

  /** Ends the search. With `spared`, none starts from that board until the player moves on. */
  stop(spared?: string): void {
    this.search.stop();
    this.#task = spared ? { board: spared, need: "horizon", isLong: false } : undefined;
  }

  /** Lets the search that failed be made again. */
  forgive(): void {
    if (this.fault) this.#task = this.fault = undefined;
  }

  #start(need: keyof Needs, board: string, patience: Planning["patience"]): void {
    const task = { board, need, isLong: patience === "long" };
    this.#task = task;
    this.fault = undefined;
    const take = (finding: Finding): void => {
      if (finding.status === "unsolvable") this.isUnsolvable = true;
      else if (finding.status === "unknown") this.fault = finding.cause;
      else if (!this.#listeners.onPlan(board, finding)) {
        this.stop();
        this.#listeners.onEnd();
      }
    };
    void this.search.start({ id: board }, patience, take).then(() => {
      if (this.#task !== task) return;
      this.fault ??= this.search.fault;
      this.#hasSoughtPar ||= task.need === "par" && !this.fault;
      this.#listeners.onEnd();
    });
  }
}
