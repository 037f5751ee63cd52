/** The address of a stored image, for as long as it is on show. */

import { recallImage } from "./store.js";

export class ImageUrl {
  readonly #onLoaded: () => void;
  #key: string | undefined;
  #url: string | undefined;
  /** Whether the image was looked for, and is no longer stored. */
  isGone = false;

  constructor(signal: AbortSignal, onLoaded: () => void) {
    this.#onLoaded = onLoaded;
    signal.addEventListener("abort", () => this.of(undefined));
  }

  /** Nothing until the image has been loaded. */
  of(key: string | undefined): string | undefined {
    if (key === this.#key) return this.#url;
    URL.revokeObjectURL(this.#url ?? "");
    [this.#key, this.#url, this.isGone] = [key, undefined, false];
    if (key) void this.#load(key);
    return undefined;
  }

  async #load(key: string): Promise<void> {
    const file = await recallImage(key);
    if (key !== this.#key || this.#url) return;
    [this.#url, this.isGone] = [file && URL.createObjectURL(file), !file];
    this.#onLoaded();
  }
}
