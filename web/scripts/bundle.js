// Bundles the page into dist, and the npm package into engine/dist.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { MODULE, PACKED_MODULE } from "./binding.js";
import { DIST, ROOT, run, WEB } from "./shell.js";

/** @param {(string | Uint8Array)[]} parts */
function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 10);
}

/**
 * @param {string} entry
 * @param {Record<string, unknown>} [constants]
 * @param {import("esbuild").BuildOptions} [options]
 */
async function compile(entry, constants = {}, options = {}) {
  const pairs = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = await build({
    entryPoints: [join(WEB, entry)],
    define: Object.fromEntries(pairs),
    absWorkingDir: WEB,
    bundle: true,
    minify: true,
    format: "esm",
    // The first releases that have WebAssembly's vector instructions and container queries.
    target: ["chrome111", "firefox114", "safari16.4"],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

export async function bundlePage() {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(join(DIST, "assets"), { recursive: true });
  cpSync(join(WEB, "public"), DIST, { recursive: true });

  // A name that changes with the content keeps two releases from ever mixing.
  /** @type {(name: string, content: string | Uint8Array) => string} */
  const asset = (name, content) => {
    const path = `assets/${name.replace(".", `-${digest(content)}.`)}`;
    writeFileSync(join(DIST, path), content);
    return path;
  };
  const MODULE_URL = asset("engine.wasm.xz", readFileSync(PACKED_MODULE));
  const WORKER_URL = asset("solver.js", await compile("src/workers/solver.ts"));
  const script = asset("page.js", await compile("src/main.ts", { MODULE_URL, WORKER_URL }));
  const style = asset("page.css", await compile("src/styles/index.css"));
  const page = readFileSync(join(WEB, "src/index.html"), "utf8");
  const linked = page.replace("{script}", script).replace("{style}", style);
  writeFileSync(join(DIST, "index.html"), linked);

  const loose = [...readdirSync(join(WEB, "public")), "index.html"];
  const RELEASE = digest(...loose.map((name) => readFileSync(join(DIST, name))));
  const FILES = [...loose, MODULE_URL, WORKER_URL, script, style];
  const offline = await compile("src/workers/offline.ts", { RELEASE, FILES }, { format: "iife" });
  writeFileSync(join(DIST, "offline.js"), offline);
}

export async function bundlePackage() {
  const [engine, folder] = [join(WEB, "engine"), join(WEB, "engine/dist")];
  rmSync(folder, { recursive: true, force: true });
  await run(process.execPath, [join(WEB, "node_modules/typescript/bin/tsc"), "-p", engine]);
  cpSync(MODULE, join(folder, "tilewise.wasm"));
  writeFileSync(
    join(folder, "index.js"),
    await compile("engine/src/index.ts", {}, { minify: false }),
  );
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"])
    cpSync(join(ROOT, name), join(engine, name));
}
