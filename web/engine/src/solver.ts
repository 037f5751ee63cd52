import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, refusal, toJson, toRequest, toText } from "./source.js";
import type {
  Analysis,
  Answer,
  Board,
  Check,
  Effort,
  Finding,
  Like,
  Options,
  Planning,
  Request,
  Series,
  Source,
  Updates,
  Waste,
} from "./types.js";

/** Takes the effort out of `options`. The rest are keys of a request, over those of `rules`. */
function call(
  options: Options,
  own: Updates & Record<string, unknown> = {},
  rules?: Request,
): binding.Call {
  const {
    timeLimit,
    onProgress,
    time_limit = timeLimit,
    on_progress = onProgress,
    optimal,
    memory,
    ignore_unknown,
    ...settings
  } = options;
  if (time_limit != null && !(Number.isFinite(time_limit) && time_limit >= 0)) {
    const name = time_limit === timeLimit ? "timeLimit" : "time_limit";
    throw refusal(`${name} is a number of seconds, from 0 up; for no limit, set optimal instead`);
  }
  if (memory != null && typeof memory !== "number")
    throw refusal("memory is a number of bytes, such as 512 * 2 ** 20");
  const stray = ["board", "solution"].find((key) => key in settings);
  if (stray) throw refusal(`${stray} is an argument, not an option`, "unknown-key");
  const json = toJson({
    time_limit,
    optimal,
    memory,
    ignore_unknown,
    settings: { ...rules, ...settings },
    ...own,
  });
  return new binding.Call(json, relay(on_progress), relay(own.on_update));
}

function relay<News>(listener?: (news: News) => void): ((json: string) => void) | undefined {
  if (listener && typeof listener !== "function") throw refusal("a listener must be a function");
  return listener && ((json) => listener(JSON.parse(json)));
}

function rulesOf(like: Like, { puzzle }: Options): Request {
  if (typeof like === "string" && puzzle != null && puzzle !== like)
    throw refusal("the puzzle is named twice: leave out the option puzzle");
  return typeof like === "string" ? { puzzle: like } : toRequest(like as Source);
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
  solve(source: Source, { on_update, ...options }: Options & Updates = {}): Answer {
    return JSON.parse(this.#solver.solve(toText(source), false, call(options, { on_update })));
  }

  /** Answers as `solve` does, plus the `next` move. */
  hint(source: Source, { on_update, ...options }: Options & Updates = {}): Answer {
    return JSON.parse(this.#solver.solve(toText(source), true, call(options, { on_update })));
  }

  /** Solves for a `Game`: a plan to offer it, or the likely slip. A bad board throws. */
  plan(source: Source, { on_update, patience, known, ...options }: Planning = {}): Finding {
    return JSON.parse(
      this.#solver.plan(toText(source), call(options, { on_update, patience, known })),
    );
  }

  /** Replays a solution: text, the tiles moved, or rows of press counts. */
  check(
    source: Source,
    solution: string | (number | string)[] | number[][],
    options: Options = {},
  ): Check {
    return JSON.parse(
      this.#solver.check(toJson({ ...toRequest(source), solution }), call(options)),
    );
  }

  /** Boards that are solvable, unsolved and all different, under the rules of `like`. */
  new(like: Like, options: Series & Options = {}): Board[] {
    const {
      level,
      difficulty,
      length,
      seed = Math.floor(Math.random() * 2 ** 53),
      count: many,
      ...rest
    } = options;
    const levels = [level, difficulty, length === undefined ? length : { length }].filter(
      (given) => given != null,
    );
    if (levels.length > 1) throw refusal("give only one of length, difficulty and level");
    const exact = (levels[0] as { length?: unknown } | undefined)?.length;
    if (typeof exact === "number" && exact > Number.MAX_SAFE_INTEGER)
      throw refusal("no board is that many moves from its goal", "limit");
    if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
      throw refusal("a seed is a whole number; above 2^53, pass it as a bigint");
    }
    const series = { level: levels[0], seed: String(seed), count: count(many ?? 1, "count") };
    return JSON.parse(this.#solver.generate(call(rest, series, rulesOf(like, rest))));
  }

  /** The same as `new`, with the effort apart. */
  generate(like: Exclude<Like, string>, series: Series = {}, effort: Options = {}): Board[] {
    return this.new(toRequest(like as Source), { ...series, ...effort });
  }

  /** Facts about all the boards of a puzzle. */
  analyze(like: Like, options: Options = {}): Analysis {
    return JSON.parse(this.#solver.analyze(call(options, {}, rulesOf(like, options))));
  }

  /** Where moves were lost, in a game as `Game.save` wrote it. */
  review(save: string, effort: Effort = {}): Waste[] {
    return JSON.parse(this.#solver.review(save, call(effort)));
  }
}
