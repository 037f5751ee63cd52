// The tasks behind `npm run`. Each does its own set-up, so that it works on a fresh clone.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildBinding } from "./binding.js";
import { install } from "./install.js";
import { serve } from "./serve.js";
import { DIST, run, WEB } from "./shell.js";

const DEFAULT_PORT = 8015;

/** @param {string[]} args */
const node = (...args) => run(process.execPath, args, { cwd: WEB, stdio: "inherit" });

const prepare = () => Promise.all([install(), buildBinding()]);

async function build() {
  await prepare();
  const { bundlePage, bundlePackage } = await import("./bundle.js");
  await Promise.all([bundlePage(), bundlePackage()]);
}

/** @type {Record<string, (...args: string[]) => Promise<void>>} */
const TASKS = {
  build,
  async start() {
    await prepare();
    await (await import("./bundle.js")).bundlePage();
    const { url } = await serve(DIST, Number(process.env.PORT ?? DEFAULT_PORT)).catch((error) => {
      throw new Error(`${error.message}; set PORT to choose another port`);
    });
    console.log(`Tilewise is at ${url} (Ctrl-C stops it)`);
  },
  async lint() {
    await prepare();
    await node("node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings");
    for (const project of [".", "src/workers"]) {
      await node("node_modules/typescript/bin/tsc", "-p", project);
    }
  },
  async test(...args) {
    await build();
    // The tests hold the page to what the command line says.
    if (!process.env.TILEWISE_BINARY) await run("cargo", ["build", "--locked", "--quiet"]);
    const files = readdirSync(join(WEB, "tests")).filter((name) => name.endsWith(".test.js"));
    const options = ["--test", "--test-reporter=spec", "--test-concurrency=2", ...args];
    await node(...options, ...files.map((name) => join("tests", name)));
  },
};

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = TASKS[name];
  if (!task) throw new Error(`the tasks are ${Object.keys(TASKS).join(", ")}`);
  await task(...args);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
