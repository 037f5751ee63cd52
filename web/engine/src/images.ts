/** Reading a board from a screenshot. The reader is a module of its own, which needs no `init`. */

import instantiate, { Reader } from "../generated/reader.js";
import { located, type ModuleSource } from "./module.js";
import { checkPixels } from "./pixels.js";
import { refusal } from "./source.js";
import type { ImageOptions, Pixels, Reading } from "./types.js";

let loading: Promise<unknown> | undefined;

/**
 * Loads the image reader, which `readImage` otherwise does on first use.
 * By default it takes `reader.wasm` from beside this script.
 */
export async function initReader(source?: ModuleSource): Promise<void> {
  loading ??= instantiate(located(source ?? new URL("reader.wasm", import.meta.url)));
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

function checked(pixels: Pixels): [width: number, height: number, rgba: Uint8Array] {
  const { data, width, height } = Object(pixels) as Pixels;
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1)
    throw refusal("an image is { data, width, height }, with four bytes a pixel, as in ImageData");
  checkPixels(width, height);
  return [width, height, data as Uint8Array];
}

/**
 * Finds the board in an image, as a request that `solve` and the other verbs take.
 * Look at `reading.confident` before you trust it. With no board, the error's kind is `no-board`.
 */
export async function readImage(
  pixels: Pixels,
  { picture, ...hints }: ImageOptions = {},
): Promise<Reading> {
  await initReader();
  let reader: Reader | undefined;
  try {
    reader = new Reader(...checked(pixels));
    if (picture) reader.set_picture(...checked(picture));
    for (const [key, value] of Object.entries(hints)) {
      if (value != null) reader.set(key, String(value), Float32Array.from([value].flat(2), Number));
    }
    return JSON.parse(reader.read());
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, ...parts } = JSON.parse(thrown);
    throw Object.assign(refusal(message), parts);
  } finally {
    reader?.free();
  }
}
