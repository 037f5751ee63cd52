// A browser and a server for each test file, and a fresh visitor for each test.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../scripts/chromium.js";
import { serve } from "../scripts/serve.js";
import { DIST } from "../scripts/shell.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const browser = await launch();
export const site = await serve(DIST, 0);
test.after(async () => {
  await browser.close();
  site.close();
});

/** Opens a page. The test fails if the page throws, or asks any other site for anything. */
export async function visit(t, path = "", { prepare, url = site.url, ...options } = {}) {
  const context = await browser.newContext({ ...PHONE, serviceWorkers: "block", ...options });
  const faults = [];
  context.setDefaultTimeout(Number(process.env.TILEWISE_PATIENCE_MS ?? 20_000));
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(url).origin)
    )
      faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url + path);
  await page.locator(".screen, .arena, .menu").waitFor();
  return page;
}

export const link = (board) =>
  `#${encodeURIComponent(typeof board === "string" ? board : JSON.stringify(board))}`;
export const cell = (page, index) => page.locator("main .cell").nth(index);
export const tile = (page, number) =>
  page.getByRole("gridcell", { name: new RegExp(`: tile ${number}\\b`) });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const notice = (page, text) => page.locator("#notices").getByText(text).waitFor();

export function figure(page, name, value) {
  return page.locator(".figures div", { hasText: new RegExp(`^${name}${value}$`) }).waitFor();
}

/** What a screen reader is told of each cell. */
export function labels(page) {
  return page
    .locator("main .cell")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(": ")[1]));
}

export async function tiles(page) {
  return (await labels(page)).map((label) => Number(/^tile (\d+)/.exec(label)?.[1] ?? 0));
}

/** The moves on show in Follow or Play, once there are any. */
export async function cards(page) {
  const names = page.locator(".upcoming .step .unseen");
  await names.first().waitFor();
  return names.allTextContents();
}

export async function lights(page) {
  const state = (label) => ({ on: 1, off: 0, hole: "_" })[label] ?? label;
  return (await labels(page)).map((label) => state(label.split(",")[0])).join("");
}

export async function cellsThatSay(page, words) {
  return (await labels(page)).flatMap((label, cell) => (label.includes(words) ? [cell] : []));
}

export async function pasteBoard(page, text) {
  await press(page, "Paste");
  await page.getByRole("textbox").fill(text);
  await press(page, "Use this board");
}

export async function typeKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
