import type { Board, ErrorKind, Request, Source, TilewiseError } from "./types.js";

function isBoard(source: Request | Board): source is Board {
  return "request" in source && "cells" in source;
}

/** JSON would drop a function, and write NaN as null. As text they reach the engine, to be refused. */
export function toJson(data: unknown): string {
  const isLost = (value: unknown): boolean =>
    typeof value === "number" ? !Number.isFinite(value) : typeof value === "function";
  return JSON.stringify(data, (_, value) => (isLost(value) ? String(value) : value));
}

/** A source as the text that the library reads. */
export function toText(source: Source): string {
  if (typeof source === "string") return source;
  return isBoard(source) ? source.id : toJson(source);
}

export function toRequest(source: Source): Request {
  if (typeof source === "string") return { board: source };
  return isBoard(source) ? source.request : source;
}

/** WebAssembly would round or wrap any other number without a word. */
export function count(value: number, name: string): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 32) return value;
  throw refusal(`${name} must be a whole number from 0 up, not ${value}`);
}

/** An error like those that the engine throws. */
export function refusal(cause: string, kind: ErrorKind = "setting"): TilewiseError {
  return Object.assign(new RangeError(cause), {
    kind,
    cause,
    line: null,
    column: null,
    remedy: null,
  });
}
