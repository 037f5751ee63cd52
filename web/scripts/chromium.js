// Starts the Chromium that is installed here, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  // Only localhost resolves, so the browser can reach nothing but the page under test.
  const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost";
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", offline] });
}
