import type { Board, Finding, Progress, Series, Waste } from "../engine.js";

export type Question =
  | { ask: "plan"; board: string }
  | { ask: "generate"; like: Board; series: Series }
  | { ask: "review"; save: string };

export interface Answers {
  plan: Finding;
  generate: Board[];
  review: Waste[];
}

export type ToWorker = WebAssembly.Module | { question: Question; seconds: number };

export type FromWorker =
  { progress: Progress } | { answer: Answers[keyof Answers] } | { error: string; isFatal: boolean };
