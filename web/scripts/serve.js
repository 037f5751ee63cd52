// Serves a built page on this computer only, compressed as a static host would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free.
 * @param {(path: string, bytes: number) => void} [onSent]
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port, onSent) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", and the path is never decoded, so it stays in the folder.
      const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(
        /\/$/,
        "/index.html",
      );
      const plain = await readFile(join(folder, path));
      const type = TYPES[extname(path)];
      const packs = type && request.headers["accept-encoding"]?.includes("gzip");
      const body = packs ? await promisify(gzip)(plain) : plain;
      response.writeHead(200, {
        "content-type": type ?? "application/octet-stream",
        "cache-control": path.includes("/assets/") ? "max-age=600" : "no-cache",
        ...(packs && { "content-encoding": "gzip" }),
      });
      response.end(body);
      onSent?.(path, body.length);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  const close = () => server.close().closeAllConnections();
  return new Promise((listening, fail) => {
    server.on("error", fail).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      listening({ url: `http://localhost:${address.port}/`, close });
    });
  });
}
