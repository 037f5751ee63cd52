import type { Progress, Solver, Update } from "../engine.js";

/** The methods of the solver that the worker runs. */
export type Verb = "plan" | "new" | "review";

export type ToWorker = WebAssembly.Module | { verb: Verb; args: Parameters<Solver[Verb]> };

/** What a search says before it ends. */
export type News = { progress: Progress } | { update: Update };

export type FromWorker = { news: News } | { answer: unknown } | { error: string; isFatal: boolean };
