import type { Board, Request, Source } from "./types.js";

function isBoard(source: Request | Board): source is Board {
  return "request" in source;
}

/** A source as the text that the library reads. */
export function toText(source: Source): string {
  if (typeof source === "string") return source;
  return isBoard(source) ? source.id : JSON.stringify(source);
}

export function toRequest(source: Source): Request {
  if (typeof source === "string") return { board: source };
  return isBoard(source) ? source.request : source;
}

/** WebAssembly would round or wrap any other number without a word. */
export function count(value: number, name: string): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 32) return value;
  throw new RangeError(`${name} must be a whole number from 0 up, not ${value}`);
}
