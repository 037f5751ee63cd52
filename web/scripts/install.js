// Installs the development packages, unless those of the lock file are there already.

import { join } from "node:path";
import { changedAt, run, WEB } from "./shell.js";

export async function install() {
  const installed = changedAt(join(WEB, "node_modules/.package-lock.json"));
  if (installed >= changedAt(join(WEB, "package-lock.json"))) return;
  const options = { cwd: WEB, shell: process.platform === "win32" };
  await run("npm", ["ci", "--ignore-scripts", "--include=dev", "--prefix", "."], options);
}
