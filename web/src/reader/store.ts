/** The player's images, which are too large for `localStorage`. They never leave the device. */

import { forget, keep, keysUnder, recall } from "../storage.js";
import { notify } from "../ui/notices.js";

const MOST_IMAGES = 30;
const MOST_BYTES = 100e6;
const STORE = "images";
const LAST_PICTURE = "solved-picture";

/** Those that could not be stored last until the page closes. */
const unsaved = new Map<string, Blob>();
let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((opened, fail) => {
    const request = indexedDB.open("tilewise");
    request.onupgradeneeded = (): void => void request.result.createObjectStore(STORE);
    request.onsuccess = (): void => opened(request.result);
    request.onerror = fail;
  });
}

async function transact<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  database ??= open();
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}

/** A key begins with the time and the size, so that no image is loaded to choose the oldest. */
async function dropOldest(): Promise<void> {
  const keys = (await transact("readonly", (store) => store.getAllKeys())).map(String).reverse();
  let bytes = 0;
  for (const [newer, key] of keys.entries()) {
    bytes += Number(key.split("-")[1]);
    if (newer < MOST_IMAGES && bytes <= MOST_BYTES) continue;
    await transact("readwrite", (store) => store.delete(key));
    for (const cut of keysUnder("cut:")) if (recall(cut)?.includes(key)) forget(cut);
  }
}

/** Returns the image's key. */
export async function keepImage(file: Blob): Promise<string> {
  const key = [Date.now(), file.size, ...crypto.getRandomValues(new Uint32Array(1))].join("-");
  // Safari's private windows store bytes, but no Blob.
  const [bytes, { type }] = [await file.arrayBuffer(), file];
  try {
    await transact("readwrite", (store) => store.put({ bytes, type }, key));
    await dropOldest();
  } catch {
    unsaved.set(key, new Blob([bytes], { type }));
    notify("This browser's storage is blocked or full, so a reload will lose the image.");
  }
  return key;
}

export function keepLastPicture(key: string): void {
  keep(LAST_PICTURE, key);
}

/** The key of the solved picture that a board was last read against. */
export function lastPicture(): string | undefined {
  return recall(LAST_PICTURE) ?? undefined;
}

/** Nothing, if the image has made room for newer ones. */
export async function recallImage(key: string): Promise<Blob | undefined> {
  const kept = await transact("readonly", (store) => store.get(key)).catch(() => undefined);
  return kept ? new Blob([kept.bytes], { type: kept.type }) : unsaved.get(key);
}
