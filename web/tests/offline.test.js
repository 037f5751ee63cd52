import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../scripts/serve.js";
import { DIST } from "../scripts/shell.js";
import { heading, link, press, visit } from "./harness.js";
import { LIGHTS, NUMBERS, pasteScene } from "./scenes.js";
import { until } from "./webdriver.js";

/** A visit to a copy of the page in a subfolder, as on GitHub Pages. */
async function visitCopy(t) {
  const root = mkdtempSync(join(tmpdir(), "tilewise-"));
  const folder = join(root, "tilewise");
  cpSync(DIST, folder, { recursive: true });
  const server = await serve(root, 0);
  t.after(() => {
    server.close();
    rmSync(root, { recursive: true });
  });
  const url = `${server.url}tilewise/`;
  const page = await visit(t, link("1 2 3/4 0 6/7 5 8"), { url, serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { page, server, folder, url };
}

async function goOffline(page, server) {
  server.close();
  await page.context().setOffline(true);
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

/** Makes the copy in `folder` another release than the one whose cache is named. */
function release(folder, cache) {
  const rewrite = (name, from, to) => {
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(from, to));
  };
  rewrite("index.html", "<span>Tilewise", "<span>Second release");
  rewrite("offline.js", cache.split(" ").at(-1), "second");
}

async function update(page) {
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await press(page, "Update");
  await page.getByText("Second release").waitFor();
}

test("after one visit, the page works with no server", async (t) => {
  const { page, server, url } = await visitCopy(t);
  await goOffline(page, server);
  await page.goto(`${url}?follow${link("110/101/011")}`);
  await heading(page, "2 presses left");
});

test("a new release is offered, replaces the old one, and keeps the board", async (t) => {
  const { page, folder } = await visitCopy(t);
  const [before] = await page.evaluate(() => caches.keys());
  release(folder, before);
  await update(page);
  await heading(page, "2 moves");
  await page.waitForFunction(async () => (await caches.keys()).length === 1);
  assert.deepEqual(await page.evaluate(() => caches.keys()), [before.replace(/\w+$/, "second")]);
});

test("the image reader is kept from its first use on, through an update too", async (t) => {
  const { page, server, folder } = await visitCopy(t);
  const [cache] = await page.evaluate(() => caches.keys());
  const hasReader = () =>
    page.evaluate(async (name) => {
      const kept = await (await caches.open(name)).keys();
      return kept.some(({ url }) => url.includes("/reader-"));
    }, cache);
  assert.equal(await hasReader(), false);
  await pasteScene(page, NUMBERS);
  await page.locator(".over-image").waitFor();
  await until("the reader's offline copy", hasReader);
  release(folder, cache);
  await update(page);
  await goOffline(page, server);
  await page.reload();
  await page.locator(".over-image").waitFor();
  await pasteScene(page, LIGHTS);
  await heading(page, "6 presses");
});
