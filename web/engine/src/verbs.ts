/** The methods of `Solver` as functions, which share one solver and its tables. */

import { Solver } from "./solver.js";

let shared: Solver | undefined;

function solver(): Solver {
  shared ??= new Solver();
  return shared;
}

export const solve: Solver["solve"] = (...args) => solver().solve(...args);
export const hint: Solver["hint"] = (...args) => solver().hint(...args);
export const check: Solver["check"] = (...args) => solver().check(...args);
export const make: Solver["new"] = (...args) => solver().new(...args);
export const generate: Solver["generate"] = (...args) => solver().generate(...args);
export const analyze: Solver["analyze"] = (...args) => solver().analyze(...args);
