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
import { basename, join } from "node:path";
import { build } from "esbuild";
import { MODULE, PAGE_MODULE, READER_MODULE } from "./binding.js";
import { DIST, ROOT, run, WEB } from "./shell.js";

/** @param {(string | Uint8Array)[]} parts */
function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 10);
}

/**
 * @param {Record<string, unknown>} constants
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(constants, options) {
  const pairs = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = await build({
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
  return outputFiles;
}

/**
 * @param {string} entry
 * @param {Record<string, unknown>} [constants]
 * @param {import("esbuild").BuildOptions} [options]
 */
async function compile(entry, constants = {}, options = {}) {
  const files = await bundle(constants, { entryPoints: [entry], ...options });
  return files.map((file) => file.text).join("");
}

/**
 * The page's script, the reader's, and the one that they share. They name each other, so all their
 * names take one digest.
 * @param {Record<string, unknown>} constants
 */
async function compileScripts(constants) {
  const blank = "DIGEST_OF_SCRIPTS";
  const files = await bundle(
    { ...constants, READER_SCRIPT_URL: `assets/reader-${blank}.js` },
    {
      entryPoints: { page: "src/main.ts", reader: "src/reader/index.ts" },
      splitting: true,
      outdir: "assets",
      entryNames: `[name]-${blank}`,
      chunkNames: `shared-${blank}`,
    },
  );
  const stamp = digest(...files.map((file) => file.contents));
  /** @type {(text: string) => string} */
  const stamped = (text) => text.replaceAll(blank, stamp);
  return files.map(({ path, text }) => ({
    path: `assets/${stamped(basename(path))}`,
    text: stamped(text),
  }));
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
  const scripts = await compileScripts({
    MODULE_URL: asset("engine.wasm", readFileSync(PAGE_MODULE)),
    WORKER_URL: asset("solver.js", await compile("src/workers/solver.ts")),
    READER_MODULE_URL: asset("reader.wasm", readFileSync(READER_MODULE)),
    READER_WORKER_URL: asset("reader-worker.js", await compile("src/workers/reader.ts")),
    READER_STYLE_URL: asset("reader.css", await compile("src/reader/reader.css")),
  });
  for (const { path, text } of scripts) files.set(path, Buffer.from(text));
  /** @type {(name: string) => string} */
  const script = (name) => scripts.find(({ path }) => path.includes(`/${name}-`))?.path ?? "";
  const style = asset("page.css", await compile("src/styles/index.css"));
  const page = readFileSync(join(WEB, "src/index.html"), "utf8");
  const linked = page
    .replace("{script}", script("page"))
    .replace("{shared}", script("shared"))
    .replace("{style}", style);
  files.set("index.html", Buffer.from(linked));

  const READER_FILES = [...files.keys()].filter((path) => path.startsWith("assets/reader-"));
  const FILES = [...files.keys()].filter((path) => !READER_FILES.includes(path));
  const release = { RELEASE: digest(...files.values()), FILES, READER_FILES };
  const offline = await compile("src/workers/offline.ts", release, { format: "iife" });
  writeDist(files.set("offline.js", Buffer.from(offline)));
}

export async function bundlePackage() {
  const [engine, folder] = [join(WEB, "engine"), join(WEB, "engine/dist")];
  rmSync(folder, { recursive: true, force: true });
  await run(process.execPath, [join(WEB, "node_modules/typescript/bin/tsc"), "-p", engine]);
  cpSync(MODULE, join(folder, "tilewise.wasm"));
  cpSync(READER_MODULE, join(folder, "reader.wasm"));
  writeFileSync(
    join(folder, "index.js"),
    await compile("engine/src/index.ts", {}, { minify: false }),
  );
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"])
    cpSync(join(ROOT, name), join(engine, name));
}
