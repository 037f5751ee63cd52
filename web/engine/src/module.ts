/** Where a WebAssembly module comes from: its address, its bytes, or the compiled module. */
export type ModuleSource = URL | string | Response | BufferSource | WebAssembly.Module;

/** @internal */
export function located(from: ModuleSource): { module_or_path: ModuleSource } {
  // Node cannot fetch a file, and an import of node:fs would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const isFile = from instanceof URL && from.protocol === "file:";
  return { module_or_path: files && isFile ? files.readFileSync(from) : from };
}
