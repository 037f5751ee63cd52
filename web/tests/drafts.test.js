// Whatever is entered under Solve stays, and whatever a tap destroys, Undo restores.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  heading,
  lights,
  link,
  pasteBoard,
  press,
  site,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";

const FIFTEEN = [12, 1, 10, 2, 7, 11, 4, 14, 5, 0, 9, 15, 8, 13, 6, 3];
const choose = (page, name) => page.getByLabel("Puzzle").selectOption(name);
const chosenTool = (page) => page.locator(".tools [aria-pressed=true]").innerText();
const openRules = (page) => page.getByRole("button", { name: /size and rules/ }).click();

async function reload(page) {
  // A tab behind another gets one frame a second, and every tap waits for two.
  await page.bringToFront();
  await page.reload();
  await page.locator(".solve").waitFor();
}

async function newTab(page, path = "") {
  const tab = await page.context().newPage();
  await tab.goto(site.url + path);
  await tab.locator(".solve").waitFor();
  return tab;
}

test("tiles entered in order outlast a reload, Swap, a resize and another tab", async (t) => {
  const page = await visit(t);
  await choose(page, "fifteen");
  await press(page, "In order");
  for (let tile = 1; tile <= 10; tile++) await cell(page, FIFTEEN.indexOf(tile)).tap();
  const ten = FIFTEEN.map((tile) => (tile > 10 ? 0 : tile));
  const other = await newTab(page);
  assert.deepEqual(await tiles(other), ten);
  await choose(other, "merlin");

  await reload(page);
  await heading(page, "Where is tile 11?");
  assert.equal(new URL(page.url()).hash, "");
  await press(page, "Swap");
  await heading(page, "Half entered");
  await openRules(page);
  for (const name of ["More rows", "Fewer rows", "Done"]) await press(page, name);
  await press(page, "Clear");
  await press(page, "Undo");
  assert.deepEqual(await tiles(page), ten);
  await press(page, "Go on");
  for (let tile = 11; tile <= 15; tile++) await cell(page, FIFTEEN.indexOf(tile)).tap();
  assert.deepEqual(await tiles(page), FIFTEEN);
  await page.getByRole("heading", { name: /^\d+ moves$/ }).waitFor();
});

test("a board is as it was typed, with any separators, Backspace and Ctrl-Z", async (t) => {
  const page = await visit(t);
  await choose(page, "fifteen");
  await cell(page, 0).focus();
  await page.keyboard.type("12, 1, 10, 2,  9, 3 ");
  await typeKeys(page, "Backspace", "Control+z");
  assert.deepEqual(await tiles(page), [12, 1, 10, 2, ...Array(12).fill(0)]);
  await heading(page, "Where is tile 3?");
  await page.keyboard.type("1");
  await typeKeys(page, "Backspace");
  await page.keyboard.type(`${FIFTEEN.slice(4).join(", ")}\n`);
  assert.deepEqual(await tiles(page), FIFTEEN);

  await choose(page, "ring");
  await cell(page, 0).focus();
  await page.keyboard.type("0, 1, 0 / 1, 0, 1 / 0 0 1");
  assert.equal(await lights(page), "0101_1001");
});

test("a paste or a new puzzle shows the board, whatever the tool was", async (t) => {
  const page = await visit(t, link("1 2/3 0"));
  for (const tool of ["In order", "Goal"]) {
    await press(page, tool);
    await pasteBoard(page, "1 2/0 3");
    assert.deepEqual([await tiles(page), await chosenTool(page)], [[1, 2, 0, 3], "Swap"]);
  }
  await choose(page, "ring");
  for (const [tool, next] of [
    ["Goal", "merlin"],
    ["Holes", "arrows"],
  ]) {
    await press(page, tool);
    await choose(page, next);
    assert.equal(await chosenTool(page), "Cells");
  }
});

test("Clear under Goal, a hole and a resize change only what is seen", async (t) => {
  const page = await visit(t, link({ puzzle: "merlin", board: "110/011/101" }));
  const merlin = page.url();
  await press(page, "Goal");
  await press(page, "Clear");
  assert.equal(await lights(page), "000000000");
  await press(page, "Cells");
  assert.equal(await lights(page), "110011101");
  await press(page, "Undo");
  assert.deepEqual([await lights(page), page.url()], ["111101111", merlin]);

  await press(page, "Holes");
  for (const index of [0, 1]) await cell(page, index).tap();
  await reload(page);
  for (const index of [0, 1]) await cell(page, index).tap();
  assert.equal(page.url(), merlin);
  await openRules(page);
  for (const name of ["Fewer rows", "More rows", "Done"]) await press(page, name);
  assert.equal(page.url(), merlin);

  await choose(page, "eight");
  await reload(page);
  await press(page, "Undo");
  assert.equal(page.url(), merlin);
});

test("neither a link nor a second tab replaces your own board", async (t) => {
  const page = await visit(t);
  await cell(page, 3).tap();
  const own = await lights(page);
  const solve = () => page.getByRole("link", { name: "Solve" }).click();
  await page.goto(site.url + link("1 2/0 3"));
  await press(page, "Goal");
  await page.getByRole("link", { name: "Play" }).click();
  await solve();
  assert.equal(await lights(page), own);

  const other = await newTab(page);
  await cell(page, 4).tap();
  await reload(other);
  assert.equal(await lights(other), own);
  await choose(other, "arrows");
  await reload(page);
  await solve();
  const later = "00011".padEnd(25, "0");
  assert.equal(await lights(page), later);

  // An edited link is the tab's work now, and what it had before is kept.
  await page.goto(site.url + link("110/100/000"));
  await cell(page, 8).tap();
  await page.goBack();
  await page.getByRole("button", { name: /^5×5/ }).waitFor();
  assert.equal(await lights(page), later);
  const third = await newTab(page);
  assert.equal(await lights(third), "110100001");
  await press(third, "Earlier boards");
  await third.getByRole("button", { name: /^Lights Out / }).click();
  assert.equal(await lights(third), later);
});

test("a damaged draft, or one from a later release, is set aside", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    localStorage.setItem("tilewise:draft:1", '{"version":2,"time":1}');
    localStorage.setItem("tilewise:draft:2", '{"version":1,"state":{"id":"tw1x"}}');
  });
  const tab = await newTab(page);
  await heading(tab, "Nothing to do yet");
  const keys = await tab.evaluate(() => Object.keys(localStorage));
  assert.equal(keys.filter((key) => key.startsWith("tilewise:aside:")).length, 2);
});

test("text that is half typed under Paste outlasts a reload", async (t) => {
  const page = await visit(t);
  await press(page, "Paste");
  await page.getByRole("textbox").fill("110\n10");
  await page.reload();
  await press(page, "Paste");
  assert.equal(await page.getByRole("textbox").inputValue(), "110\n10");
});
