// What the first release's page left in a browser, and the links that it gave out, must open whole.
// That page wrote first-release/browser.json, which is never edited.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  cellsThatSay,
  figure,
  heading,
  lights,
  press,
  site,
  tile,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";

const { links, storage } = JSON.parse(
  readFileSync(new URL("first-release/browser.json", import.meta.url), "utf8"),
);

/** Opens `path` in a browser that has only ever seen the first release. */
function comeBack(t, path) {
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const origins = [{ origin: new URL(site.url).origin, localStorage }];
  return visit(t, path, { storageState: { cookies: [], origins } });
}

test("the menu has the first release's games, records and choices", async (t) => {
  const page = await comeBack(t, "?play");
  assert.equal(await page.getByLabel("Puzzle").inputValue(), "eight");
  await page.getByRole("button", { name: "Easy", pressed: true }).waitFor();
  await page.getByText(/1 win · fewest 9 moves · par reached/).waitFor();
  await page.getByRole("button", { name: /^Eight 1 move/ }).waitFor();
  await page.getByRole("button", { name: /^Lights 3×3 2 presses/ }).waitFor();
  assert.equal(await page.locator("#notices .notice").count(), 0);
  const profile = await page.evaluate(() => localStorage.getItem("tilewise:profile"));
  assert.deepEqual(JSON.parse(profile).scores, JSON.parse(storage["tilewise:profile"]).scores);
});

test("its games go on, with their history, guide, picture and keys", async (t) => {
  const page = await comeBack(t, links.flip);
  await figure(page, "Moves", 2);
  assert.equal(await lights(page), "1220_1121");
  await press(page, "Redo");
  assert.equal(await lights(page), "1000_2121");

  await page.goto(site.url + links.slide);
  await figure(page, "Par", 3);
  await page.getByText("Tile 1 up. 4 moves left.").waitFor();
  const face = tile(page, 1).locator(".face");
  assert.match(await face.evaluate((face) => getComputedStyle(face).backgroundImage), /blob:/);
  assert.equal(await face.locator("b").isVisible(), false);
  // The arrows move the gap.
  await typeKeys(page, "ArrowDown");
  assert.deepEqual(await tiles(page), [1, 2, 3, 0, 4, 5, 7, 8, 6]);
});

test("its Solve board, its place in Follow and its links open", async (t) => {
  const page = await comeBack(t, "");
  assert.equal(await page.getByLabel("Puzzle").inputValue(), "merlin");
  assert.equal(await lights(page), "011101111");
  assert.equal(page.url(), site.url + links.solve);

  await page.goto(site.url + links.follow);
  await heading(page, "28 moves left");
  assert.deepEqual(await page.locator(".steps .unseen").allTextContents(), [
    "Tile 5 left",
    "Tile 1 left",
    "Tile 4 down",
    "Tile 7 down",
  ]);
  for (let move = 0; move < 3; move++) await press(page, "Back");
  assert.deepEqual(await tiles(page), [8, 6, 7, 2, 5, 4, 3, 0, 1]);

  await page.goto(site.url + links.wired);
  await heading(page, "2 presses");
  assert.deepEqual(await cellsThatSay(page, "press"), [0, 2]);
});
