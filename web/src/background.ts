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
  fresh.onmessage = ({ data }): void => hear(data);
  fresh.onerror = (): void => hear({ error: "the solver could not start", isFatal: true });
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
    waiting.push(job);
    startNext();
  });
}
