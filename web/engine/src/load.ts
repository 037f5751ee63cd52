import instantiate from "../generated/binding.js";
import { located, type ModuleSource } from "./module.js";
import { refusal } from "./source.js";

let isLoaded = false;

/**
 * Loads the engine. Await it once in each page or worker, before anything else.
 * By default it takes `tilewise.wasm` from beside this script.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await instantiate(located(source ?? new URL("tilewise.wasm", import.meta.url)));
  isLoaded = true;
}

/** @internal */
export function requireLoaded(): void {
  if (!isLoaded) throw refusal("await init() before using Tilewise", "other");
}
