// Finds a Rust that can build WebAssembly, and gets one if there is none.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { ask, run, WEB } from "./shell.js";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/** @param {string} rustc */
function hasTarget(rustc) {
  const folder = ask(rustc, ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

/**
 * The environment in which `cargo` has the target.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function wasmEnvironment() {
  if (hasTarget("rustc")) return process.env;

  const prefix = resolve(process.env.TILEWISE_WASM_RUST ?? join(WEB, ".toolchain"));
  const bin = join(prefix, "bin");
  if (!hasTarget(join(bin, "rustc"))) {
    console.error(`Adding Rust's ${TARGET} target`);
    if (ask("rustup", ["target", "add", TARGET]) !== undefined && hasTarget("rustc")) {
      return process.env;
    }
    if (ask("micromamba", ["--version"]) === undefined) {
      throw new Error(`Rust has no ${TARGET} target: run \`rustup target add ${TARGET}\``);
    }
    console.error(`rustup could not; installing Rust ${CONDA_RUST} from conda-forge in ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    await run("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages]);
  }
  return { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
}
