/** The worker that solves. It is sent the compiled engine, and then one question at a time. */

import { init, type Progress, Solver } from "../engine.js";
import type { Answers, FromWorker, Question, ToWorker } from "./messages.js";

let ready: Promise<Solver>;

const send = (message: FromWorker): void => postMessage(message);

function answer(solver: Solver, question: Question, timeLimit: number): Answers[keyof Answers] {
  const effort = { timeLimit, onProgress: (progress: Progress): void => send({ progress }) };
  switch (question.ask) {
    case "plan":
      return solver.plan(question.board, effort);
    case "generate":
      return solver.generate(question.like, question.series, effort);
    case "review":
      return solver.review(question.save, effort);
  }
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if (!("question" in data)) {
    ready = init(data).then(() => new Solver());
    return;
  }
  try {
    send({ answer: answer(await ready, data.question, data.seconds) });
  } catch (error) {
    send({ error: (error as Error).message, isFatal: error instanceof WebAssembly.RuntimeError });
  }
};
