/** Puts questions to the solver's worker, one at a time. */

import type { Progress } from "./engine.js";
import type { Answers, FromWorker, Question, ToWorker } from "./workers/messages.js";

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

export function startThinker(module: WebAssembly.Module): void {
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
  if ("progress" in message) return;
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
export function think<Asked extends Question>(
  question: Asked,
  seconds: number,
  signal: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<Answers[Asked["ask"]] | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(undefined);
    const cancel = (): void => {
      resolve(undefined);
      setTimeout(() => running === job && hear({ error: "cancelled", isFatal: true }), GRACE_MS);
    };
    const job: Job = {
      message: { question, seconds },
      signal,
      hear(message): void {
        if (signal.aborted) return;
        if (!("progress" in message)) signal.removeEventListener("abort", cancel);
        if ("progress" in message) onProgress?.(message.progress);
        else if ("error" in message) reject(new Error(message.error));
        else resolve(message.answer as Answers[Asked["ask"]]);
      },
    };
    signal.addEventListener("abort", cancel);
    waiting.push(job);
    startNext();
  });
}
