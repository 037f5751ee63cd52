// Compiles the engine and the image reader, and writes the modules and their glue to engine/generated.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { changedAt, ROOT, run, WEB } from "./shell.js";
import { TARGET, wasmEnvironment } from "./toolchain.js";

const GENERATED = join(WEB, "engine/generated");
export const MODULE = join(GENERATED, "binding_bg.wasm");
export const READER_MODULE = join(GENERATED, "reader_bg.wasm");
/** The engine without the verbs that only the npm package has. */
export const PAGE_MODULE = join(GENERATED, "binding_trimmed.wasm");

/** Each crate, the name of what is generated from it, and the exports that the page never calls. */
const CRATES = [
  {
    crate: "tilewise-wasm",
    name: "binding",
    unused: ["solver_solve", "solver_check", "solver_analyze"],
  },
  { crate: "tilewise-wasm-reader", name: "reader", unused: [] },
];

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
  // In one call, so that the library is compiled once.
  const packages = CRATES.flatMap(({ crate }) => ["--package", crate]);
  const what = [...packages, "--profile", "wasm", "--target", TARGET];
  await run("cargo", ["build", "--locked", ...what, "--target-dir", BUILDS], { env });
  return join(BUILDS, TARGET, "wasm");
}

async function compileBindgen() {
  const [manifest, folder] = [join(WEB, "bindgen/Cargo.toml"), join(BUILDS, "bindgen")];
  const where = ["--manifest-path", manifest, "--target-dir", folder];
  await run("cargo", ["build", "--locked", "--quiet", ...where]);
  return join(folder, "debug/tilewise-bindgen");
}

export async function buildBinding() {
  const [folder, bindgen] = await Promise.all([compile(), compileBindgen()]);
  for (const { crate, name, unused } of CRATES) {
    const module = join(folder, `${crate.replaceAll("-", "_")}.wasm`);
    const written = changedAt(join(GENERATED, `${name}_bg.wasm`));
    if (Math.max(changedAt(module), changedAt(bindgen)) > written)
      await run(bindgen, [module, GENERATED, name, ...unused]);
  }
}
