import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, toRequest, toText } from "./source.js";
import type {
  Answer,
  Board,
  Check,
  Effort,
  Finding,
  Level,
  Request,
  Source,
  Waste,
} from "./types.js";

export interface Series {
  /** `hard` by default: any solvable board, each as likely as another. */
  level?: Level;
  /** Gives the same boards as `tilewise new --seed`. Random by default. */
  seed?: number | bigint | string;
  /** 1 by default. */
  count?: number;
}

function pass({ onProgress, ...limits }: Effort): [string, ((json: string) => void) | undefined] {
  if (limits.timeLimit !== undefined && !Number.isFinite(limits.timeLimit)) {
    throw new RangeError("timeLimit must be finite; for no limit, set optimal instead");
  }
  return [JSON.stringify(limits), onProgress && ((json) => onProgress(JSON.parse(json)))];
}

/**
 * Keeps the tables that it builds, so use one for all boards.
 * Each call blocks until it is done: run long ones in a worker.
 */
export class Solver {
  readonly #solver: binding.Solver;

  constructor() {
    requireLoaded();
    this.#solver = new binding.Solver();
  }

  /** The shortest solution that the effort allows. A bad board gets the status `invalid`. */
  solve(source: Source, effort: Effort = {}): Answer {
    return JSON.parse(this.#solver.solve(toText(source), false, ...pass(effort)));
  }

  /** Answers as `solve` does, plus the `next` move. */
  hint(source: Source, effort: Effort = {}): Answer {
    return JSON.parse(this.#solver.solve(toText(source), true, ...pass(effort)));
  }

  /** Solves for a `Game`: a plan to offer it, or the likely slip. A bad board throws. */
  plan(source: Source, effort: Effort = {}): Finding {
    return JSON.parse(this.#solver.plan(toText(source), ...pass(effort)));
  }

  /** Replays a solution: text, the tiles moved, or rows of press counts. */
  check(source: Source, solution: string | number[] | number[][], effort: Effort = {}): Check {
    const request = JSON.stringify({ ...toRequest(source), solution });
    return JSON.parse(this.#solver.check(request, ...pass(effort)));
  }

  /** Boards that are solvable, unsolved and all different, under the rules of `like`. */
  generate(like: Request | Board, series: Series = {}, effort: Effort = {}): Board[] {
    const { level = "hard", seed = Math.floor(Math.random() * 2 ** 53) } = series;
    if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
      throw new RangeError("a seed is a whole number; above 2^53, pass it as a bigint");
    }
    const which = [JSON.stringify(toRequest(like)), JSON.stringify(level), String(seed)] as const;
    const many = count(series.count ?? 1, "count");
    return JSON.parse(this.#solver.generate(...which, many, ...pass(effort)));
  }

  /** Where moves were lost, in a game as `Game.save` wrote it. */
  review(save: string, effort: Effort = {}): Waste[] {
    return JSON.parse(this.#solver.review(save, ...pass(effort)));
  }
}
