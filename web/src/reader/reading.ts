/** Has an image read, off the page's thread. */

import { downloadModule } from "../download.js";
import type { Reading } from "../engine.js";
import { causeOf } from "../words.js";
import type { FromReader, ToReader } from "../workers/messages.js";

declare const READER_MODULE_URL: string;
declare const READER_WORKER_URL: string;

/** No fault of the image, so it is worth another try. */
export class DownloadError extends Error {}

let loading: Promise<WebAssembly.Module> | undefined;
let hasFailed = false;

/** Downloads the reader once, and has it kept for use offline. */
export async function prepare(): Promise<WebAssembly.Module> {
  loading ??= downloadModule(READER_MODULE_URL, "the image reader", hasFailed).then((module) => {
    void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep reader"));
    return module;
  });
  try {
    return await loading;
  } catch (error) {
    [loading, hasFailed] = [undefined, true];
    throw new DownloadError(causeOf(error));
  }
}

/** The surest reading under any of `attempts`, and the first of equals, if any finds a board. */
export async function readInWorker(
  job: Omit<ToReader, "module">,
  signal: AbortSignal,
): Promise<Reading | undefined> {
  const worker = new Worker(READER_WORKER_URL, { type: "module" });
  try {
    const answer = await new Promise<FromReader>((hear, fail) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", fail);
      worker.onmessage = ({ data }): void => hear(data);
      worker.onerror = (): void =>
        fail(new DownloadError("the image reader could not be downloaded: check your connection"));
      prepare()
        .then((module) => worker.postMessage({ ...job, module }))
        .catch(fail);
    });
    if ("error" in answer) throw new Error(answer.error);
    return answer.found;
  } finally {
    worker.terminate();
  }
}
