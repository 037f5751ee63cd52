// The native program, which the page and the package must agree with.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { ROOT } from "../scripts/shell.js";

const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const BINARY = process.env.TILEWISE_BINARY ?? resolve(TARGET, "debug/tilewise");

export function tilewise(...args) {
  const env = { ...process.env, TILEWISE_CACHE: resolve(TARGET, "web/tables") };
  const { stdout, stderr, error } = spawnSync(BINARY, [...args.map(String), "--format", "json"], {
    encoding: "utf8",
    env,
  });
  if (!stdout) throw error ?? new Error(stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
