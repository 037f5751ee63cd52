import type { ImageOptions, Progress, Reading, Solver, Update } from "../engine.js";

/** The methods of the solver that the worker runs. */
export type Verb = "plan" | "new" | "review";

export type ToWorker = WebAssembly.Module | { verb: Verb; args: Parameters<Solver[Verb]> };

/** What a search says before it ends. */
export type News = { progress: Progress } | { update: Update };

export type FromWorker = { news: News } | { answer: unknown } | { error: string; isFatal: boolean };

/** An image to read, with the solved picture if there is one, and the sets of hints to try. */
export interface ToReader {
  module: WebAssembly.Module;
  image: Blob;
  picture?: Blob;
  attempts: ImageOptions[];
}

export type FromReader = { found: Reading | undefined } | { error: string };
