import instantiate from "../generated/binding.js";
import { refusal } from "./source.js";

type ModuleSource = URL | string | Response | BufferSource | WebAssembly.Module;

let isLoaded = false;

/**
 * Loads the engine. Await it once in each page or worker, before anything else.
 * By default it takes `tilewise.wasm` from beside this script.
 */
export async function init(source?: ModuleSource): Promise<void> {
  const from = source ?? new URL("tilewise.wasm", import.meta.url);
  // Node cannot fetch a file, and an import of node:fs would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const isFile = from instanceof URL && from.protocol === "file:";
  await instantiate({ module_or_path: files && isFile ? files.readFileSync(from) : from });
  isLoaded = true;
}

/** @internal */
export function requireLoaded(): void {
  if (!isLoaded) throw refusal("await init() before using Tilewise", "other");
}
