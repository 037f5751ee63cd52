// The page's main paths, in the engines other than Chromium's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARD_AT, draw, give } from "../scripts/screenshot.js";
import { serve } from "../scripts/serve.js";
import { DIST } from "../scripts/shell.js";
import { NUMBERS } from "./scenes.js";
import { firefox, hasWebKit, until, webKit } from "./webdriver.js";

const FIFTEEN = "1 2 3 4/9 5 7 8/13 6 0 15/10 14 12 11";

/** Real clicks and keys, and what the page then says. */
function visitor(send, site) {
  const run = (script, ...args) =>
    send("run", { script: `return (${script})(...arguments)`, args });
  const middleOf = (selector, name, nth) => {
    const isNamed = (it) => !name || (it.getAttribute("aria-label") ?? it.textContent) === name;
    const found = [...document.querySelectorAll(selector)].filter(isNamed)[nth];
    found?.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
    return width > 0 && { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const click = async (selector, name = "", nth = 0) => {
    const place = await until(name || selector, () => run(middleOf, selector, name, nth));
    const clicks = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", ...place, duration: 0 }, ...clicks];
    await send("act", { actions: [{ type: "pointer", id: "mouse", actions }] });
  };
  return {
    run,
    open: (path) => send("open", { url: site.url.replace("localhost", "127.0.0.1") + path }),
    press: (name) => click("button, a", name),
    tap: (cell) => click("main .cell", "", cell),
    type: (keys) => {
      const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
      const actions = [...keys].flatMap(stroke);
      return send("act", { actions: [{ type: "key", id: "keys", actions }] });
    },
    sees: (text) =>
      until(`"${text}"`, () =>
        run((text) => document.querySelector("main").textContent.includes(text), text),
      ),
  };
}

async function mainPaths(t, send) {
  const site = await serve(DIST, 0);
  t.after(site.close);
  const page = visitor(send, site);

  await t.test("a board is tapped in, solved and followed", async () => {
    await page.open("");
    for (const cell of [0, 1, 5, 19, 23, 24]) await page.tap(cell);
    await page.sees("2 presses");
    await page.press("Follow");
    await page.sees("2 presses left");
    await page.type("nn");
    await page.sees("All done");
  });

  await t.test("a 4x4 board is proved, and keeps its place through Back and a reload", async () => {
    await page.open(`#${encodeURIComponent(FIFTEEN)}`);
    await page.sees("Proved shortest");
    await page.press("Follow");
    await page.sees("moves left");
    await page.press("Next");
    await page.press("Back");
    await page.type("  ");
    await page.sees("2 done");
    await send("back");
    await page.sees("2 moves done");
    await page.press("Follow");
    await send("reload");
    await page.sees("2 done");
  });

  await t.test("the board is in the middle of its tray, and clear of the cards", async () => {
    const [board, tray, cards, height] = await page.run(() => [
      ...[".board", ".scroller", ".steps"].map((selector) =>
        document.querySelector(selector).getBoundingClientRect().toJSON(),
      ),
      innerHeight,
    ]);
    assert.ok(Math.abs(board.left - tray.left - (tray.right - board.right)) <= 1);
    assert.ok(Math.abs(board.width - board.height) <= 2 && board.width > 200);
    assert.ok(tray.right <= cards.left && Math.max(tray.bottom, cards.bottom) <= height);
  });

  await t.test("a disabled button does nothing", async () => {
    await page.open(`#${encodeURIComponent("2 1 3/4 5 6/7 8 0")}`);
    await page.sees("No solution");
    await page.press("Play it");
    assert.equal(await page.run(() => location.search), "");
  });

  await t.test("a pasted screenshot is read, outlasts a reload, and is followed", async () => {
    const shows = (selector) =>
      until(selector, () => page.run((it) => document.querySelector(it) !== null, selector));
    const board = [
      [4, 1, 3],
      [7, 2, 6],
      [5, 8, 0],
    ];
    await page.run(give, { url: await page.run(draw, { ...NUMBERS, board, at: BOARD_AT }) });
    await page.sees("8 moves");
    await send("reload");
    await shows(".over-image");
    await page.press("Follow");
    await shows(".follow.pictured");
  });

  await t.test("a game is dealt, won with the guide, and recorded", async () => {
    await page.open("?play");
    await page.press("Easy");
    await page.press("Start");
    await page.press("Guide");
    await page.sees("left.");
    await page.type(" ".repeat(15));
    await page.sees("1 win");
  });

  await t.test("the page works with no server", async () => {
    await until("the offline copy", () => page.run(() => !!navigator.serviceWorker.controller));
    site.close();
    await page.open(`?follow#${encodeURIComponent("110/101/011")}`);
    await page.sees("2 presses left");
  });
}

test("Firefox", async (t) => mainPaths(t, await firefox(t)));

const skip = !hasWebKit && "WebKitWebDriver and Xvfb are not installed";
test("WebKit", { skip }, async (t) => mainPaths(t, await webKit(t)));
