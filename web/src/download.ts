/** Fetches the engine, and compiles it as it arrives. */

declare const MODULE_URL: string;

export async function downloadEngine(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(MODULE_URL);
  if (!ok) throw new Error(`the server answered with status ${status}`);
  // Compiling a stream demands this type, which not every static host knows.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}
