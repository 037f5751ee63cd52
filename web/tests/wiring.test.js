// Learning a game's own wiring, beside a model of that game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tilewise } from "./command.js";
import {
  cell,
  cellsThatSay,
  heading,
  lights,
  link,
  notice,
  pasteBoard,
  press,
  visit,
} from "./harness.js";

const said = (page) => page.locator(".summary").innerText();

test("a light box is learned button by button, and solved as soon as it can be", async (t) => {
  const [{ buttons }] = tilewise("new", "runescape-light-box", "--seed", 5);
  const box = Array(25).fill(1);
  const pressInGame = (button) => {
    for (const light of buttons[button]) box[light] ^= 1;
  };
  for (const button of [0, 2, 4]) pressInGame(button);
  const rows = () => box.join("").match(/.{5}/g).join("/");

  const page = await visit(t);
  await page.getByLabel("Puzzle").selectOption("runescape-light-box");
  await pasteBoard(page, rows());
  for (const [button, name] of [..."ABCDE"].entries()) {
    await heading(page, button === 0 ? "Next, the buttons" : `${button} of 8 buttons known`);
    await press(page, `Learn ${name}`);
    pressInGame(button);
    if (button > 0) await pasteBoard(page, rows());
    else for (const light of buttons[button]) await cell(page, light).tap();
    if (button === 1) await page.reload();
    await press(page, "Done");
    assert.equal(await lights(page), box.join(""));
  }
  await heading(page, "2 presses");
  assert.match(await said(page), /Press B, D in your game. With 3 buttons unknown/);
  assert.equal(await page.locator(".proved").count(), 0);
  assert.equal(await page.getByLabel("Puzzle").inputValue(), "runescape-light-box");

  // A link holds what is known, and no more.
  const other = await visit(t, new URL(page.url()).hash);
  await other.getByRole("button", { name: "Button F, not known yet" }).waitFor();
  await press(page, "Follow");
  for (const name of "BD") {
    await press(page, `Press button ${name}`);
    pressInGame(name.charCodeAt(0) - 65);
  }
  await heading(page, "Solved");
  assert.equal(box.join(""), "1".repeat(25));
});

test("a light box is played with its letters", async (t) => {
  const page = await visit(t, "?play");
  await page.getByLabel("Puzzle").selectOption("runescape-light-box");
  await press(page, "Start");
  await page.getByRole("button", { name: /^Button H, changes/ }).waitFor();
  assert.equal((await page.locator(".strip button").allInnerTexts()).join(""), "ABCDEFGH");
});

test("cubes keep their name and their counts, and take a fifth cube", async (t) => {
  const page = await visit(t, link({ puzzle: "cubes", board: "1000" }));
  await press(page, "Wiring");
  await cell(page, 0).tap();
  await heading(page, "Press cube 1 once");
  await press(page, "Done");
  await notice(page, "No cell has changed");
  for (const index of [0, 0]) await cell(page, index).tap();
  await press(page, "Done");
  await notice(page, "has moved on by 2");
  await press(page, "Undo");
  await press(page, "Done");
  await heading(page, "2 presses");
  assert.deepEqual(await cellsThatSay(page, "press 2 times"), [0]);
  assert.deepEqual(await cellsThatSay(page, "not known yet"), [1, 2, 3]);

  await page.getByRole("button", { name: /size and rules/ }).click();
  await press(page, "More columns");
  await page.keyboard.press("Escape");
  await press(page, "Cells");
  await cell(page, 4).tap();
  await heading(page, "1 of 5 buttons known");
  assert.equal(await page.getByLabel("Puzzle").inputValue(), "cubes");
});

test("a free button is added and wired without a press", async (t) => {
  const page = await visit(t, link({ board: "101", buttons: [[0, 1]] }));
  await heading(page, "No solution");
  await press(page, "Wiring");
  await press(page, "Add a button");
  for (const index of [0, 2]) await cell(page, index).tap();
  await press(page, "Cells");
  await heading(page, "Half entered");
  await press(page, "Go on");
  await press(page, "Wire it without a press");
  await page.getByRole("button", { name: "Button 2, press, changes cells 1 3" }).waitFor();
  assert.match(await said(page), /Proved shortest/);
  assert.equal(await lights(page), "101");
});

async function lightBox(t, dark) {
  const page = await visit(t);
  await page.getByLabel("Puzzle").selectOption("runescape-light-box");
  for (const index of dark) await cell(page, index).tap();
  return page;
}

const letter = (page, name) => page.getByRole("button", { name: `Button ${name},` }).tap();

async function learn(page, name, changed) {
  await letter(page, name);
  for (const index of changed) await cell(page, index).tap();
  await press(page, "Done");
}

test("one button's changes never pass to another, nor a box's wiring to the next", async (t) => {
  const page = await lightBox(t, [0, 1, 24]);
  await letter(page, "A");
  await cell(page, 0).tap();
  await letter(page, "B");
  await notice(page, "First finish button A");
  await press(page, "Done");
  await page.getByRole("button", { name: "Button A, changes cells 1", exact: true }).waitFor();
  await press(page, "Clear");
  await page.getByText("Its buttons are kept").first().waitFor();
  await press(page, "New puzzle");
  await cell(page, 3).tap();
  await heading(page, "Next, the buttons");
});

test("an unknown button that is pressed in Follow is learned from there", async (t) => {
  const page = await lightBox(t, [0]);
  await learn(page, "A", [0, 1]);
  await learn(page, "B", [1]);
  await learn(page, "C", [5]);
  await press(page, "Follow");
  await heading(page, "1 press left");
  await letter(page, "F");
  await heading(page, "Press button F once");
  assert.equal(await lights(page), "1111101111111111111111111");
});

test("a light that was missed in learning can be left out", async (t) => {
  const buttons = [[0, 1], [2], [3], [4], [5], [6], [7], [8]];
  const board = "01111/11111/11111/11111/11111";
  const page = await visit(t, link({ puzzle: "runescape-light-box", board, buttons }));
  await heading(page, "No solution");
  await press(page, "Solve without row 1, column 2");
  await page.getByText("Press A in your game").first().waitFor();
});

test("one odd button can be learned, and the rest left as usual", async (t) => {
  const page = await visit(t, link("110/100/000"));
  await press(page, "Wiring");
  for (const index of [8, 8]) await cell(page, index).tap();
  await press(page, "Done");
  await press(page, "The others change their neighbours");
  await heading(page, "2 presses");
  assert.deepEqual(await cellsThatSay(page, "press"), [0, 8]);
});
