// Compiles crates/wasm, and writes the module and its glue to engine/generated.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { changedAt, ROOT, run, WEB } from "./shell.js";
import { TARGET, wasmEnvironment } from "./toolchain.js";

const GENERATED = join(WEB, "engine/generated");
export const MODULE = join(GENERATED, "binding_bg.wasm");

// Apart from native builds, which may use another Rust and must not wait for this one's lock.
const BUILDS = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "web");

async function compile() {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = [
    "-Ctarget-feature=+simd128",
    // A browser optimises one whole function at a time, so a large one keeps the kernels waiting.
    // LLVM inlines any function that has one caller, up to a fixed cost: with all other costs ten
    // times the usual, that takes only small ones. The kernels force the inlining that they need.
    "-Cllvm-args=-inline-instr-cost=50",
    "-Cllvm-args=-inline-call-penalty=250",
    "-Cllvm-args=-inline-threshold=600",
    "-Cllvm-args=-inlinehint-threshold=1600",
    `--remap-path-prefix=${cargoHome}=cargo`,
  ];
  const env = { ...(await wasmEnvironment()), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const what = ["--package", "tilewise-wasm", "--profile", "wasm", "--target", TARGET];
  await run("cargo", ["build", "--locked", ...what, "--target-dir", BUILDS], { env });
  return join(BUILDS, TARGET, "wasm/tilewise_wasm.wasm");
}

async function compileBindgen() {
  const [manifest, folder] = [join(WEB, "bindgen/Cargo.toml"), join(BUILDS, "bindgen")];
  const where = ["--manifest-path", manifest, "--target-dir", folder];
  await run("cargo", ["build", "--locked", "--quiet", ...where]);
  return join(folder, "debug/tilewise-bindgen");
}

export async function buildBinding() {
  const [module, bindgen] = await Promise.all([compile(), compileBindgen()]);
  if (Math.max(changedAt(module), changedAt(bindgen)) > changedAt(MODULE)) {
    await run(bindgen, [module, GENERATED]);
  }
}
