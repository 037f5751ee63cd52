/** The browser's storage. Where it is blocked or full, values last until the page closes. */

import { notify } from "./ui/notices.js";
import { causeOf } from "./words.js";

const PREFIX = "tilewise:";
const unsaved = new Map<string, string | null>();
let hasWarned = false;

function attempt<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  return attempt((storage) => storage.getItem(PREFIX + key)) ?? null;
}

/** Says whether the value will outlast the page. `makeRoom` says whether it freed anything. */
export function keep(key: string, value: string, makeRoom?: () => boolean): boolean {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
    return true;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (isFull && makeRoom?.()) return keep(key, value, makeRoom);
    unsaved.set(key, value);
    if (!hasWarned)
      notify(
        "This browser's storage is blocked or full. Everything still works, but games are not saved.",
      );
    hasWarned = true;
    return false;
  }
}

export function forget(key: string): void {
  unsaved.delete(key);
  attempt((storage) => storage.removeItem(PREFIX + key));
}

export function keysUnder(folder: string): string[] {
  const stored = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(folder));
}

/** Reads a save. One that is damaged, or from a newer release, is moved aside rather than lost. */
export function restore<T>(key: string, load: (text: string) => T): T | undefined {
  const text = recall(key);
  if (text === null) return undefined;
  try {
    return load(text);
  } catch (error) {
    if (keep(`aside:${Date.now()}:${key}`, text)) forget(key);
    else unsaved.set(key, null);
    notify(`A save was set aside: ${causeOf(error)}.`);
    return undefined;
  }
}

/** Calls `listener` when another tab writes to `key`. */
export function watch(key: string, signal: AbortSignal, listener: () => void): void {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
}
