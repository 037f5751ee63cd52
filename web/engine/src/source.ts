import type { Board, ErrorKind, Request, Source, TilewiseError } from "./types.js";

const RULES = ["rule", "wrap", "states", "buttons", "metric", "layout", "edges"];

/** A board's cells, as the rows of its request spell them. */
function spelled({ puzzle, cells, drawing, tiling }: Board): (number | string)[] {
  const none = puzzle === "flip" ? "_" : "#";
  const listed = drawing?.kind === "hex" ? cells.filter((_, at) => drawing.centres[at]) : cells;
  return listed.map((cell) => (cell === null ? none : (tiling?.names[cell] ?? cell)));
}

/** Refuses what is no board, and one that was changed by hand: its ID would not show the change. */
function isBoard(source: Exclude<Source, string>): source is Board {
  if (typeof source !== "object" || source === null)
    throw refusal(`a board is text, rows or an object, not ${source}`, "missing");
  if (Array.isArray(source) && source[0]?.request)
    throw refusal("this is a list of boards: give one of them", "ambiguous");
  if (!("request" in source && "cells" in source)) return false;
  const { board, goal } = source.request;
  const rows = board as (string | unknown[])[];
  const isChanged =
    rows.flatMap((row) => [...row]).join() !== spelled(source).join() ||
    source.goal !== (typeof goal === "string" ? goal : "custom") ||
    RULES.some((key) => key in source);
  if (!isChanged) return true;
  throw refusal("this board was changed by hand: use edit, or change its request and give that");
}

/** A typed array as a list, and a board that was saved as JSON as that board. */
function plain(source: Source): Source {
  if (ArrayBuffer.isView(source)) return JSON.stringify([...(source as Uint8Array)]);
  const isSaved = typeof source === "string" && /^\{"id":"tw[\s\S]*"request":/.test(source);
  try {
    return isSaved ? JSON.parse(source) : source;
  } catch {
    return source;
  }
}

/** JSON would drop a function, and write NaN as null. As text they reach the engine, to be refused. */
export function toJson(data: unknown): string {
  const isLost = (value: unknown): boolean =>
    typeof value === "number" ? !Number.isFinite(value) : typeof value === "function";
  return JSON.stringify(data, (_, value) => (isLost(value) ? String(value) : value));
}

/** A source as the text that the library reads. */
export function toText(given: Source): string {
  const source = plain(given);
  if (typeof source === "string") return source;
  return isBoard(source) ? source.id : toJson(source);
}

export function toRequest(given: Source): Request {
  const source = plain(given);
  if (typeof source === "string") return { board: source };
  return isBoard(source) ? source.request : (source as Request);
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
