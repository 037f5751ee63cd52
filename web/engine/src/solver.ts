import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, refusal, toJson, toRequest, toText } from "./source.js";
import type {
  All,
  Analysis,
  Answer,
  Board,
  Check,
  Effort,
  Finding,
  Like,
  Listing,
  Options,
  Pack,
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

/** `JSON.parse` would round a large count. Only an `id`, which comes first, can look like one. */
function answerOf(json: string): Answer {
  const answer: Answer = JSON.parse(json);
  if (answer.count === undefined || Number.isSafeInteger(answer.count)) return answer;
  const [, digits] = /.*"count":(\d+),"solutions":/s.exec(json) as RegExpExecArray;
  return { ...answer, count: BigInt(digits as string) };
}

/** A length alone, or the first and the last of a pack. */
function endsOf(length: Series["length"] | Pack["length"]): [first?: number, last?: number] {
  if (typeof length !== "string" && !Array.isArray(length)) return [length];
  const ends = Array.isArray(length)
    ? length
    : /^(\d+)\.\.(\d+)$/.exec(length)?.slice(1).map(Number);
  if (ends?.length !== 2) throw refusal("length is a number, or a range such as [2, 20]");
  return ends.map((end) => count(end, "length")) as [number, number];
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
  solve(
    source: Source,
    { on_update, all, list, ...options }: Options & Updates & Listing = {},
  ): Answer {
    if (list != null && !all)
      throw refusal("list is how many of all the solutions to give: set all");
    const own = { on_update, all, list: list == null ? list : count(list, "list") };
    return answerOf(this.#solver.solve(toText(source), false, call(options, own)));
  }

  /** Answers as `solve` does, plus the `next` move. */
  hint(source: Source, { on_update, all, ...options }: Options & Updates & All = {}): Answer {
    return JSON.parse(this.#solver.solve(toText(source), true, call(options, { on_update, all })));
  }

  /** Solves for a `Game`: a plan to offer it, or the likely slip. A bad board throws. */
  plan(source: Source, { on_update, patience, known, all, ...options }: Planning = {}): Finding {
    return JSON.parse(
      this.#solver.plan(toText(source), call(options, { on_update, patience, known, all })),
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
  new(like: Like, options: (Series | Pack) & Options = {}): Board[] {
    const {
      level,
      difficulty,
      length: lengths,
      unique,
      seed = Math.floor(Math.random() * 2 ** 53),
      count: many,
      ...rest
    } = options as Omit<Series, "length"> & Options & { length?: number | Pack["length"] };
    const [length, last_length] = endsOf(lengths);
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
    const series = {
      level: levels[0],
      seed: String(seed),
      count: many == null ? many : count(many, "count"),
      unique,
      last_length,
    };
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
