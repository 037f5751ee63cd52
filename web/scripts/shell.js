// Paths and commands that the scripts share.

import { spawn, spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = resolve(dirname(fileURLToPath(import.meta.url)), "..");
export const ROOT = dirname(WEB);
export const DIST = resolve(WEB, "dist");

/**
 * Runs a command in view, and fails if it does.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, options = {}) {
  return new Promise((done, fail) => {
    spawn(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options })
      .on("error", (error) => fail(new Error(`${program} did not start: ${error.message}`)))
      .on("exit", (status) => (status === 0 ? done() : fail(new Error(`${program} failed`))));
  });
}

/**
 * What a command prints, or nothing if it fails or is not installed.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** @param {string} path */
export function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * The path of the first of these programs that is installed.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
