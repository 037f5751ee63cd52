/** Puts questions to the solver's worker, one at a time. */

import type { Solver } from "./engine.js";
import type { FromWorker, News, ToWorker, Verb } from "./workers/messages.js";

declare const WORKER_URL: string;

/** A busy worker hears nothing, so cancelling ends it, tables and all. It gets this long to finish. */
const GRACE_MS = 150;

interface Job {
  message: ToWorker;
  signal: AbortSignal;
  hear: (message: FromWorker) => void;
}

let engine: WebAssembly.Module;
let worker: Worker | undefined;
let running: Job | undefined;
const waiting: Job[] = [];

export function startWorker(module: WebAssembly.Module): void {
  engine = module;
  worker = spawn();
}

function spawn(): Worker {
  const fresh = new Worker(WORKER_URL, { type: "module" });
  // A worker that has been ended may still have messages on their way.
  const relay = (message: FromWorker): void => void (fresh === worker && hear(message));
  fresh.onmessage = ({ data }): void => relay(data);
  fresh.onerror = ({ message }): void => {
    const error = message || "the solver could not be downloaded: check your connection";
    relay({ error, isFatal: true });
  };
  fresh.postMessage(engine);
  return fresh;
}

function hear(message: FromWorker): void {
  running?.hear(message);
  if ("news" in message) return;
  if ("isFatal" in message && message.isFatal) {
    worker?.terminate();
    worker = undefined;
  }
  running = undefined;
  startNext();
}

function startNext(): void {
  while (!running && waiting.length > 0) {
    const job = waiting.shift() as Job;
    if (job.signal.aborted) continue;
    running = job;
    worker ??= spawn();
    worker.postMessage(job.message);
  }
}

/** Puts `job` first. A search that is in its way is ended, and begun again after it. */
function hurry(job: Job): void {
  waiting.unshift(job);
  setTimeout(() => {
    if (!running || waiting[0] !== job || job.signal.aborted) return;
    waiting.splice(1, 0, running);
    running = undefined;
    hear({ error: "interrupted", isFatal: true });
  }, GRACE_MS);
}

/** The worker's answer, or nothing if `signal` cancels the question first. */
export function ask<Asked extends Verb>(
  verb: Asked,
  args: Parameters<Solver[Asked]>,
  signal: AbortSignal,
  onNews?: (news: News) => void,
): Promise<ReturnType<Solver[Asked]> | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(undefined);
    const cancel = (): void => {
      resolve(undefined);
      setTimeout(() => running === job && hear({ error: "cancelled", isFatal: true }), GRACE_MS);
    };
    const job: Job = {
      message: { verb, args },
      signal,
      hear(message): void {
        if (signal.aborted) return;
        if (!("news" in message)) signal.removeEventListener("abort", cancel);
        if ("news" in message) onNews?.(message.news);
        else if ("error" in message) reject(new Error(message.error));
        else resolve(message.answer as ReturnType<Solver[Asked]>);
      },
    };
    signal.addEventListener("abort", cancel);
    // Nothing can be played until there is a board.
    if (verb === "new") hurry(job);
    else waiting.push(job);
    startNext();
  });
}
