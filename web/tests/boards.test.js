// Walls, alike tiles, several gaps and open goals; hexagons, cubes and graphs.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { init, read } from "../engine/dist/index.js";
import {
  cards,
  cell,
  cellsThatSay,
  figure,
  heading,
  labels,
  link,
  notice,
  pasteBoard,
  press,
  typeKeys,
  visit,
} from "./harness.js";

await init();

async function tap(page, ...cells) {
  for (const index of cells) await cell(page, index).click();
}

/** The address holds the board and all its rules. */
function assertShows(page, request) {
  assert.deepEqual(read(page.url()).request, read(request).request);
}

async function setRules(page, choices) {
  await page.getByRole("button", { name: /size and rules/ }).click();
  for (const [name, value] of Object.entries(choices))
    await page.getByLabel(name, { exact: true }).selectOption(value);
  await press(page, "Done");
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run("main"));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
}

test("walls, alike and named tiles, gaps and open cells are tapped in, and outlast a reload", async (t) => {
  const page = await visit(t, link("1 2 3/4 5 6/7 8 0"));
  await press(page, "Tiles");
  await tap(page, 4);
  await press(page, "Alike");
  await tap(page, 0, 1);
  await press(page, "Gap");
  await tap(page, 7);
  await press(page, "Name");
  await tap(page, 2);
  await page.getByRole("textbox").fill("S");
  await typeKeys(page, "Enter");
  await press(page, "Goal");
  await press(page, "Any tile");
  await tap(page, 6);
  assert.deepEqual(await cellsThatSay(page, "any tile"), [6]);
  await press(page, "Swap");
  await tap(page, 5, 8);
  await page.reload();
  await heading(page, "1 move");
  const [board, goal] = ["1 1 S/4 # 0/6 0 5", "1 1 S/4 # 5/? 0 0"];
  assertShows(page, { puzzle: "slide", board, goal });
  assert.deepEqual((await labels(page)).slice(4, 7), [
    "wall",
    "gap, goal is tile 5",
    "tile 6, may end anywhere",
  ]);
  await assertAccessible(page);
});

test("a board with a wall is typed past it, under a partial goal", async (t) => {
  const page = await visit(t, link("1 2 3/4 # 5/6 7 0"));
  await page.keyboard.type("1204#3675");
  await setRules(page, { Goal: "first-row" });
  await heading(page, "1 move");
  assertShows(page, { board: "1 2 0/4 # 3/6 7 5", goal: "first-row" });
});

test("alike tiles are pasted with their goal, and followed by their cells", async (t) => {
  const page = await visit(t, link("1 2/0 3"));
  await pasteBoard(page, "BAA/CD_");
  await press(page, "Its tiles are named or alike");
  await page.getByRole("textbox", { name: "Goal" }).fill("ABA/CD_");
  await press(page, "Use this board");
  await heading(page, "14 moves");
  await press(page, "Follow");
  const shown = await cards(page);
  assert.match(shown.join(), /Tile A \w+ from row \d, column \d/);
  await page.reload();
  assert.deepEqual(await cards(page), shown);
  await typeKeys(page, ..."n".repeat(14));
  await heading(page, "Solved");
});

test("beside several gaps, the player says which way or which tile", async (t) => {
  const page = await visit(t, `?play${link({ board: "0 1 0/2 3 4", goal: "1 3 4/2 0 0" })}`);
  await figure(page, "Par", 3);
  await tap(page, 1);
  assert.deepEqual(await cellsThatSay(page, "tap to choose"), [0, 2]);
  await tap(page, 0);
  await figure(page, "Moves", 1);
  await typeKeys(page, "ArrowUp");
  await notice(page, "Which tile?");
  assert.deepEqual(await cellsThatSay(page, "tap to choose"), [4, 5]);
  await typeKeys(page, "Shift+ArrowDown", "Shift+ArrowRight", "ArrowUp", "u", "y");
  await figure(page, "Moves", 2);
  await page.reload();
  await press(page, "Hint");
  assert.deepEqual(await cards(page), ["Tile 4 up"]);
  await tap(page, 5);
  await typeKeys(page, "ArrowUp");
  await page.getByRole("heading", { name: /^Solved/ }).waitFor();
});

test("a graph is drawn by tapping, and solved under the neighbours rule", async (t) => {
  const page = await visit(t);
  await setRules(page, { Layout: "graph", "A press changes": "neighbours" });
  await tap(page, 0, 2);
  await press(page, "Edges");
  await tap(page, 0, 1, 1, 2, 4, 5, 5, 4);
  await heading(page, "1 press");
  const edges = [
    [0, 1],
    [1, 2],
  ];
  assertShows(page, { board: "101000", edges, rule: "neighbours" });
  assert.equal((await labels(page))[1], "off, joined to cell 1 and cell 3, press");
  await assertAccessible(page);
});

test("Exponential Idle's hexagons count from 1, and the keys keep to their rows", async (t) => {
  const page = await visit(t);
  await page.getByLabel("Puzzle").selectOption("arrows-expert");
  await cell(page, 0).focus();
  await page.keyboard.type("661166");
  await heading(page, "1 press");
  assert.equal((await labels(page)).length, 37);
  assert.deepEqual((await labels(page)).slice(0, 3), ["6, press", "6", "1"]);
  await typeKeys(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^Row 1, column 4/);
});

test("the cube's net fits a small phone, and its presses are named by face", async (t) => {
  const board = read({ puzzle: "lights-out-cube", board: net() });
  const page = await visit(t, `?follow#${board.id}`, { viewport: { width: 320, height: 568 } });
  assert.deepEqual(await cards(page), ["Press top face, row 1, column 2"]);
  assert.equal((await labels(page)).length, 54);
  const overflow = (it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight];
  assert.ok((await page.locator(".scroller").evaluate(overflow)).every((pixels) => pixels <= 1));
  await tap(page, 1);
  await heading(page, "Solved");
});

/** A press at the far edge of the top, which reaches the back. */
function net() {
  const [cap, belt] = ["___000______", "000000000000"];
  return ["___111______", "___010______", cap, "000000000010", belt, belt, cap, cap, cap];
}
