/** The worker that solves. It is sent the compiled engine, and then one question at a time. */

import { init, type Planning, Solver } from "../engine.js";
import { causeOf } from "../words.js";
import type { FromWorker, ToWorker } from "./messages.js";

let ready: Promise<Solver>;

const send = (message: FromWorker): void => postMessage(message);

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if (!("verb" in data)) {
    ready = init(data).then(() => new Solver());
    return;
  }
  let solver: Solver | undefined;
  try {
    solver = await ready;
    const [subject, given] = data.args;
    const options: Planning = { ...given, on_progress: (progress) => send({ news: { progress } }) };
    if (data.verb === "plan") options.on_update = (update) => send({ news: { update } });
    send({ answer: solver[data.verb](subject as string, options) });
  } catch (error) {
    send({ error: causeOf(error), isFatal: !solver || error instanceof WebAssembly.RuntimeError });
  }
};
