// Starts the Chromium that is installed here, for the tests and the benchmark.

import { chromium } from "playwright-core";
import { findProgram } from "./shell.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function launch() {
  const executablePath = process.env.CHROMIUM ?? findProgram(...NAMES);
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  // Only localhost resolves, so the browser can reach nothing but the page under test.
  const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost";
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", offline] });
}
