import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ROOT } from "../scripts/shell.js";
import { heading, link, visit } from "./harness.js";

test("the README's command serves a page that solves", async (t) => {
  const env = { ...process.env, PORT: "0" };
  const options = { cwd: ROOT, env, detached: true, stdio: ["ignore", "pipe", "inherit"] };
  const command = spawn("npm", ["--prefix", "web", "start"], options);
  t.after(() => command.exitCode === null && process.kill(-command.pid));

  let url;
  for await (const line of createInterface(command.stdout)) {
    url = /http:\/\/localhost:\d+\//.exec(line)?.[0];
    if (url) break;
  }
  assert.ok(url, "it ended without an address");
  await heading(await visit(t, link("1 2 3/4 0 6/7 5 8"), { url }), "2 moves");
});
