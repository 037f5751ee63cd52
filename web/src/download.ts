/** Fetches a module, and compiles it as it arrives. */

const WASM = "application/wasm";
/** A module whose one function takes a vector. */
const VECTOR_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0];

export function canRunEngine(): boolean {
  return globalThis.WebAssembly?.validate(new Uint8Array(VECTOR_PROBE)) === true;
}

/** With `afresh` it passes over the browser's cache, which may hold a bad copy. */
export async function downloadModule(
  url: string,
  name: string,
  afresh: boolean,
): Promise<WebAssembly.Module> {
  const response = await fetch(url, { cache: afresh ? "reload" : "default" }).catch(() => {
    throw new Error(`${name} could not be downloaded: check your connection`);
  });
  if (!response.ok)
    throw new Error(`${name} could not be downloaded: the server said ${response.status}`);
  // Not every static host knows the type. Where it does, the browser keeps the compiled code too.
  const typed =
    response.headers.get("content-type") === WASM
      ? response
      : new Response(response.body, { headers: { "content-type": WASM } });
  return WebAssembly.compileStreaming(typed).catch((error) => {
    const isBadCopy = error instanceof WebAssembly.CompileError || error instanceof TypeError;
    if (!isBadCopy && error?.name !== "AbortError") throw error;
    throw new Error(`${name}'s download was cut short or damaged`);
  });
}
