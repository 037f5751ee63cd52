// Drives the system's Firefox and WebKit, which Playwright cannot: it needs builds of its own.
// Each gives `send(command, parameters)` for a few of WebDriver's commands.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../scripts/shell.js";

const PATIENCE_MS = Number(process.env.TILEWISE_PATIENCE_MS ?? 20_000);
/** Each command's name in Firefox's own protocol, and its path in WebDriver's. */
const COMMANDS = {
  open: ["Navigate", "url"],
  reload: ["Refresh", "refresh"],
  back: ["Back", "back"],
  run: ["ExecuteScript", "execute/sync"],
  act: ["PerformActions", "actions"],
};

/** Tries until `attempt` gives something. */
export async function until(what, attempt, patience = PATIENCE_MS) {
  let fault;
  for (const end = Date.now() + patience; Date.now() < end; await sleep(30)) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      fault = error;
    }
  }
  throw new Error(`gave up waiting for ${what}`, { cause: fault });
}

/** A folder to be the home of programs, and a way to start them. All go when the test ends. */
function sandbox(t) {
  const [home, started] = [mkdtempSync(join(tmpdir(), "tilewise-")), []];
  t.after(async () => {
    for (const child of started.reverse().filter((it) => it.exitCode === null && !it.signalCode)) {
      process.kill(-child.pid);
      await once(child, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  const start = (program, args, env = {}, stdio = "ignore") => {
    const options = { env: { ...process.env, HOME: home, ...env }, stdio, detached: true };
    started.push(spawn(program, args, options));
    return started.at(-1);
  };
  return { home, start };
}

export async function firefox(t) {
  const program = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  if (!program) throw new Error("install Firefox, or set FIREFOX to its path");
  const { home, start } = sandbox(t);
  // No name resolves, so the browser can reach nothing but the page under test.
  const settings = { "marionette.port": 0, "network.dns.disabled": true };
  const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(home, "user.js"), lines.join("\n"));
  start(program, ["--headless", "--marionette", "--no-remote", "--profile", home]);
  const readPort = () => Number(readFileSync(join(home, "MarionetteActivePort"), "utf8"));
  const socket = connect(await until("Firefox", readPort, 4 * PATIENCE_MS), "127.0.0.1");

  // A message is its length in bytes, a colon, and JSON. Each command gets one reply.
  let [unread, hear] = [Buffer.alloc(0), () => {}];
  const reply = () => new Promise((heard) => (hear = heard));
  socket.on("error", () => {});
  socket.on("close", () => hear([1, 0, { message: "Firefox has gone" }]));
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    const body = unread.indexOf(":") + 1;
    const end = body + Number(unread.subarray(0, body - 1).toString());
    if (body === 0 || unread.length < end) return;
    hear(JSON.parse(unread.subarray(body, end).toString()));
    unread = unread.subarray(end);
  });
  const call = async (name, parameters = {}) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await reply();
    if (error) throw new Error(error.message);
    return result?.value ?? (result?.value === null ? null : result);
  };
  await reply();
  const { capabilities } = await call("NewSession");
  t.diagnostic(`Firefox ${capabilities.browserVersion}`);
  return (command, parameters) => call(COMMANDS[command][0], parameters);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const hasWebKit = Boolean(findProgram("WebKitWebDriver") && findProgram("Xvfb"));

/** WebKitGTK, which has no headless mode, on a screen of its own. */
export async function webKit(t) {
  const { start } = sandbox(t);
  const screenArguments = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"];
  const screen = start("Xvfb", screenArguments, {}, ["ignore", "pipe", "ignore"]);
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { DISPLAY: `:${Number(display)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  start("WebKitWebDriver", [`--port=${port}`], { ...env, NO_AT_BRIDGE: "1" });
  const driver = `http://127.0.0.1:${port}`;
  await until("WebKit", () => fetch(`${driver}/status`));
  const call = async (path, parameters = {}) => {
    const request = { method: "POST", body: JSON.stringify(parameters) };
    const response = await fetch(`${driver}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message || value.error);
    return value;
  };
  const { sessionId, capabilities } = await call("session", { capabilities: {} });
  t.diagnostic(`WebKitGTK ${capabilities.browserVersion}`);
  return (command, parameters) => call(`session/${sessionId}/${COMMANDS[command][1]}`, parameters);
}
