// Bundles the page into dist, and the npm package into engine/dist.

import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { MODULE } from "./binding.js";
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

/**
 * Makes dist hold just these files. One that has not changed is left alone, as a server may be
 * reading it.
 * @param {Map<string, Buffer>} files
 */
function writeDist(files) {
  mkdirSync(join(DIST, "assets"), { recursive: true });
  for (const [name, content] of files) {
    const path = join(DIST, name);
    if (!existsSync(path) || !readFileSync(path).equals(content)) writeFileSync(path, content);
  }
  const assets = readdirSync(join(DIST, "assets")).map((name) => `assets/${name}`);
  for (const name of [...readdirSync(DIST), ...assets]) {
    if (name !== "assets" && !files.has(name)) rmSync(join(DIST, name), { recursive: true });
  }
}

export async function bundlePage() {
  const loose = readdirSync(join(WEB, "public"));
  /** @type {Map<string, Buffer>} */
  const files = new Map(loose.map((name) => [name, readFileSync(join(WEB, "public", name))]));

  // A name that changes with the content keeps two releases from ever mixing.
  /** @type {(name: string, content: string | Buffer) => string} */
  const asset = (name, content) => {
    const path = `assets/${name.replace(".", `-${digest(content)}.`)}`;
    files.set(path, Buffer.from(content));
    return path;
  };
  const MODULE_URL = asset("engine.wasm", readFileSync(MODULE));
  const WORKER_URL = asset("solver.js", await compile("src/workers/solver.ts"));
  const script = asset("page.js", await compile("src/main.ts", { MODULE_URL, WORKER_URL }));
  const style = asset("page.css", await compile("src/styles/index.css"));
  const page = readFileSync(join(WEB, "src/index.html"), "utf8");
  const linked = page.replace("{script}", script).replace("{style}", style);
  files.set("index.html", Buffer.from(linked));

  const [RELEASE, FILES] = [digest(...files.values()), [...files.keys()]];
  const offline = await compile("src/workers/offline.ts", { RELEASE, FILES }, { format: "iife" });
  writeDist(files.set("offline.js", Buffer.from(offline)));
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
