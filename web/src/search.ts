/** Seeks better and better plans for a board, until one is proved shortest. */

import type { Board, Finding, Progress } from "./engine.js";
import { think } from "./thinker.js";
import { causeOf } from "./ui/notices.js";

/** Seconds for each try. The first brings a plan at once, and settles most boards. */
const TRIES = {
  glance: { small: [0.05, 2], large: [0.2] },
  full: { small: [0.05, 2, 30], large: [0.2, 4] },
  long: { small: [120], large: [60] },
};
/** Only up to this size is a long try likely to bring a proof. */
const MOST_PROVABLE_CELLS = 16;
const MOST_REMEMBERED = 20;

export type Depth = keyof typeof TRIES;

const remembered = new Map<string, Finding>();

export function isFinal(finding: Finding): boolean {
  return finding.status !== "solved" || finding.optimal;
}

function remember(board: Board, found: Finding): Finding {
  const old = remembered.get(board.id);
  let best = found;
  if (old?.status === "solved" && found.status === "unknown") return old;
  if (old?.status === "solved" && found.status === "solved") {
    const { length, plan } = found.length < old.length ? found : old;
    const lower_bound = Math.max(old.lower_bound, found.lower_bound);
    const optimal = length === lower_bound;
    best = { status: "solved", length, lower_bound, optimal, plan: { ...plan, lower_bound } };
  }
  if (best.status !== "unknown") remembered.set(board.id, best);
  for (const id of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(id);
  return best;
}

/** One search at a time: starting another cancels the last. */
export class Search {
  #running: AbortController | undefined;
  /** The latest word from the solver, while it runs. */
  progress: Progress | undefined;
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

  async start(board: Board, depth: Depth, take: (finding: Finding) => void): Promise<void> {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const hear = (progress: Progress): void => {
      this.progress = progress;
      this.#onChange();
    };
    let best = remembered.get(board.id);
    if (best) take(best);
    for (const seconds of TRIES[depth][
      board.cells.length <= MOST_PROVABLE_CELLS ? "small" : "large"
    ]) {
      if (best && isFinal(best)) break;
      const failure = (error: unknown): Finding => ({ status: "unknown", error: causeOf(error) });
      const found = await think({ ask: "plan", board: board.id }, seconds, signal, hear).catch(
        failure,
      );
      if (!found || signal.aborted) return;
      best = remember(board, found);
      take(best);
      if (!isFinal(best)) this.#onChange();
    }
    this.stop();
    this.#onChange();
  }
}
