import { XzReadableStream } from "xz-decompress";

declare const MODULE_URL: string;

/** The engine comes packed with xz, a quarter smaller than the gzip that static hosts offer. */
export async function downloadEngine(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(MODULE_URL);
  if (!ok || !body) throw new Error(`the download failed with status ${status}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}
