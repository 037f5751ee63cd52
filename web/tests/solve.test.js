import assert from "node:assert/strict";
import { test } from "node:test";
import { tilewise } from "./command.js";
import {
  cell,
  cellsThatSay,
  heading,
  labels,
  lights,
  link,
  notice,
  pasteBoard,
  press,
  tile,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";

const EIGHTY_MOVES = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

test("a flip board is tapped in, solved as it is edited, and followed through a slip", async (t) => {
  const page = await visit(t);
  // A press on cell 0 and one on cell 12.
  for (const index of [0, 1, 5, 7, 11, 12, 13, 17]) await cell(page, index).tap();
  await heading(page, "2 presses");
  assert.deepEqual(await cellsThatSay(page, "press"), [0, 12]);

  await press(page, "Follow");
  await heading(page, "2 presses left");
  await press(page, "Next");
  await cell(page, 24).tap();
  await heading(page, "2 presses left");
  await page.reload();
  await press(page, "Press row 5, column 5");
  await heading(page, "Solved");
  assert.equal(await lights(page), "0".repeat(25));
  await press(page, "Back");
  await heading(page, "1 press left");
});

test("tiles are tapped in order, and followed back, forth and through a slip", async (t) => {
  const page = await visit(t);
  const board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
  await page.getByLabel("Puzzle").selectOption("eight");
  await press(page, "In order");
  for (let number = 1; number <= 8; number++) await cell(page, board.indexOf(number)).tap();
  // One of the two hardest boards of the 8 puzzle.
  await heading(page, "31 moves");
  assert.deepEqual(await tiles(page), board);

  await press(page, "Follow");
  await press(page, "Next");
  await heading(page, "30 moves left");
  await press(page, "Back");
  await heading(page, "31 moves left");
  assert.deepEqual(await tiles(page), board);
  await page.goto(page.url().replace(/#.*/, link("1 2 3/4 0 6/7 5 8")));
  await heading(page, "2 moves left");
  await tile(page, 2).tap();
  await heading(page, "3 moves left");
  await typeKeys(page, "n", "n", "n");
  await heading(page, "Solved");
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
});

test("a 4x4 board is proved, as on the command line", async (t) => {
  // The first of Korf's hundred boards.
  const board = { board: "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", goal: "blank-first" };
  const page = await visit(t, link(board));
  await page.locator(".proved").waitFor();
  await heading(page, "57 moves");
  assert.equal(tilewise("solve", "--board", page.url(), "--time-limit", 0)[0].goal, "blank-first");
});

test("an unsolvable board says what to check, marks every suspect, and then says why", async (t) => {
  const page = await visit(t, link("1 2 3/4 5 6/7 8 0"));
  await tile(page, 6).tap();
  await tile(page, 8).tap();
  await heading(page, "No solution");
  assert.match(await page.locator(".summary").innerText(), /Check tiles 6 and 8[^-{=]*$/);
  assert.deepEqual(await cellsThatSay(page, "check this one"), [5, 7]);
  await press(page, "Use the goal “Snail”");
  await page.locator(".proved").waitFor();

  // A press in the corner, with the corner itself missed.
  const board = "00000/00000/00000/00001/00010";
  await pasteBoard(page, board);
  await heading(page, "No solution");
  const mends = (index) => {
    const cells = [...board.replaceAll("/", "")].map((state, at) => state ^ (at === index));
    return JSON.stringify({ puzzle: "lights-out", board: cells.join("").match(/.{5}/g) });
  };
  const all = Array.from({ length: 25 }, (_, index) => index);
  const suspects = all.filter((index) => tilewise("solve", "--board", mends(index))[0].presses);
  assert.deepEqual(await cellsThatSay(page, "check this one"), suspects);
  assert.equal(await page.locator(".answer button:visible").count(), 0);
  assert.deepEqual(await cellsThatSay(page, "in the proof"), []);
  await page.getByText("Why?").click();
  await page.locator(".weight").first().waitFor();
  const [proof, lit] = [await cellsThatSay(page, "in the proof"), await lights(page)];
  assert.equal(proof.filter((index) => lit[index] === "1").length % 2, 1);
  await cell(page, 24).tap();
  await heading(page, "1 press");
});

test("a paste says what was assumed, and asks what cannot be", async (t) => {
  const page = await visit(t);
  await pasteBoard(page, "1 2 3/4 9 6/7 5 8");
  await heading(page, "2 moves");
  assert.match(await page.locator(".remarks").innerText(), /9/);
  await pasteBoard(page, "XXO/XOO/OOO");
  await press(page, "X is lit");
  await heading(page, "1 press");
  assert.equal(await page.locator(".remarks").isVisible(), false);
});

test("after several slips, the cards wait for a search and then win", async (t) => {
  const page = await visit(t, `?follow${link("3 0/2 1")}`);
  await heading(page, "5 moves left");
  // The twelve boards of this size form a ring, and these moves go round it the other way.
  for (const number of [3, 2, 1]) await tile(page, number).tap();
  await heading(page, "4 moves left");
  await page.locator(".steps button").last().click();
  await heading(page, "Solved");
});

test("holes, states, size and the goal can be edited, and undone", async (t) => {
  const page = await visit(t, link("000/000/000"));
  await press(page, "Holes");
  await cell(page, 4).tap();
  await press(page, "Goal");
  for (const index of [0, 1, 3]) await cell(page, index).tap();
  await heading(page, "1 press");
  await page.getByRole("button", { name: /size and rules/ }).click();
  await press(page, "More states");
  await press(page, "More rows");
  await press(page, "Done");
  await press(page, "Cells");
  await heading(page, "1 press");
  assert.deepEqual(await cellsThatSay(page, "press"), [0]);
  const [answer] = tilewise("solve", "--board", page.url());
  assert.deepEqual([answer.states, answer.goal, answer.size], [3, "custom", [4, 3]]);
  for (let step = 0; step < 6; step++) await press(page, "Undo");
  assert.equal(await lights(page), "000000000");
});

test("boards are typed in from the keyboard", async (t) => {
  const page = await visit(t, link("000/000/000"));
  await cell(page, 0).focus();
  await page.keyboard.type("1101x0000");
  assert.equal(await lights(page), "1101_0000");
  await typeKeys(page, "ArrowDown", "Space");
  assert.equal(await lights(page), "1100_0000");

  await page.getByLabel("Puzzle").selectOption("fifteen");
  await cell(page, 0).focus();
  await page.keyboard.type("1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12 ");
  await heading(page, "2 moves");
});

test("any notation can be pasted, and bare cells keep the chosen rules", async (t) => {
  const page = await visit(t);
  for (const text of [
    "3\r\n1 2 3\r\n4 0 6\r\n7 5 8\r\n",
    "3x3:1,2,3,4,0,6,7,5,8",
    "[[1,2,3],[4,0,6],[7,5,8]]",
  ]) {
    await page.getByLabel("Puzzle").selectOption("lights-out");
    await pasteBoard(page, text);
    assert.deepEqual(await tiles(page), [1, 2, 3, 4, 0, 6, 7, 5, 8]);
  }
  await page.getByLabel("Puzzle").selectOption("arrows");
  await pasteBoard(page, "←←↑\n←←↑\n↑↑↑");
  await heading(page, "1 press");
  assert.equal((await labels(page))[0], "left, press");
});

test("bad text gets a message, stays text, and loses nothing", async (t) => {
  const page = await visit(t, link("1 2 3/4 0 6/7 5 8"));
  await press(page, "Paste");
  const cases = [
    ["1 2 3\n4 4 6\n7 5 0", /4/],
    ['{"puzzle": "<img src=x>"}', /<img src=x>/],
    ["", /empty/],
    ["1".repeat(200_000), /over the limit/],
    [`${"1".repeat(40)}\n`.repeat(40), /up to 1024 cells/],
    ["1 2/3 0\n\n1 2/0 3", /one board at a time/],
  ];
  for (const [text, message] of cases) {
    await page.getByRole("textbox").fill(text);
    await press(page, "Use this board");
    assert.match(await page.locator("dialog .fault").innerText(), message);
  }
  assert.equal(await page.locator("dialog img").count(), 0);
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 0, 6, 7, 5, 8]);
});

test("every board has a link, and a reload resumes", async (t) => {
  const page = await visit(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Puzzle").selectOption("merlin");
  await cell(page, 0).tap();
  await press(page, "Link");
  await notice(page, "Link copied");
  const copied = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  const other = await visit(t, copied.hash);
  await page.goto(copied.origin);
  await page.locator(".screen").waitFor();
  for (const each of [page, other]) {
    assert.equal(await lights(each), "011101111");
    assert.equal(await each.getByLabel("Puzzle").inputValue(), "merlin");
  }
});

test("a broken or oversized link gets a message, and the page still works", async (t) => {
  const page = await visit(t);
  await pasteBoard(page, "1 2 3/4 0 6/7 5 8");
  const [base, id] = page.url().split("#");
  const huge = { puzzle: "flip", size: "60000x60000" };
  const hashes = [
    `#${id.slice(0, -1)}`,
    "#%E0%A4%A",
    `#tw1${"A".repeat(150_000)}`,
    link(huge),
    link("P1 60000 60000 1"),
    link("<b>1</b>"),
  ];
  for (const hash of hashes) {
    await page.goto(base + hash);
    await notice(page, "This link could not be opened");
    assert.equal(await page.locator("#notices b").count(), 0);
    await press(page, "Dismiss");
  }
  // The board from before the bad links is still there.
  await heading(page, "2 moves");
  await press(page, "Follow");
  await heading(page, "2 moves left");
});

test("a long search holds its moves back until it is stopped, and they then stay", async (t) => {
  const page = await visit(t, link(EIGHTY_MOVES));
  const numberIn = async (selector) =>
    Number(/at least (\d+)/.exec(await page.locator(selector).innerText())[1]);
  await page.locator(".meter", { hasText: "at least" }).waitFor();
  await page.locator(".summary", { hasText: "Best so far" }).waitFor();
  assert.deepEqual(await cellsThatSay(page, "goes"), []);
  const bound = await numberIn(".meter");
  await page.getByRole("button", { name: "Stop" }).press("Enter");
  assert.ok((await numberIn(".summary")) >= bound);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Search longer");
  const moves = () => page.locator(".listing .unseen").allTextContents();
  const shown = await moves();
  assert.ok(shown.length >= 80);
  const top = async (selector) => (await page.locator(selector).boundingBox()).y;
  assert.ok((await top("text=Search longer")) < (await top(".listing")));

  await page.reload();
  await page.locator(".listing").waitFor();
  assert.deepEqual(await moves(), shown);
  await press(page, "Search longer");
  await page.getByRole("progressbar").waitFor();
  await pasteBoard(page, "1 2/0 3");
  await heading(page, "1 move");
});

test("a long solution is listed to its end", async (t) => {
  const tiles = Array.from({ length: 200 }, (_, tile) => tile);
  const page = await visit(t, link({ board: [tiles] }));
  await heading(page, "199 moves");
  await page.getByRole("button", { name: /^Show more/ }).click();
  const moves = await page.locator(".listing .unseen").allTextContents();
  assert.deepEqual(
    moves,
    tiles.slice(1).map((tile) => `Tile ${tile} left`),
  );
  assert.equal(await page.getByRole("button", { name: /^Show more/ }).count(), 0);
});

test("two confused tiles are mended first, in the page's own words", async (t) => {
  const page = await visit(t, link("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"));
  await heading(page, "No solution");
  await page.getByText("Why?").click();
  assert.doesNotMatch(await page.locator(".answer").innerText(), /blank|modulo/);
  await page.locator(".dock").getByRole("button", { name: "Swap 14 and 15" }).click();
  await heading(page, "Nothing to do yet");

  await pasteBoard(page, "2 1 4 3/5 9 7 8/6 10 11 12/14 15 13 0");
  await heading(page, "No solution");
  await press(page, "Swap 6 and 9");
  await page.getByRole("heading", { name: /^\d+ moves$/ }).waitFor();
  assert.deepEqual((await tiles(page)).slice(5, 9), [6, 7, 8, 9]);
});

test("a preset outlasts a paste of bare rows, and any change of rules is told", async (t) => {
  const page = await visit(t);
  const [puzzle, remarks] = [page.getByLabel("Puzzle"), page.locator(".remarks")];
  const cases = [
    ["lights-out-mini", '"0000"\n"0010"\n"0000"\n"0000"', "5 presses"],
    ["lights-out-mini", "Level 3:\n0000\n0010\n0000\n0000", "5 presses"],
    ["arrows", "3300/3300/0000/0000", "1 press"],
    ["cubes", "00033", "1 press"],
  ];
  for (const [name, text, length] of cases) {
    await puzzle.selectOption(name);
    await pasteBoard(page, text);
    await heading(page, length);
    assert.deepEqual([await puzzle.inputValue(), await remarks.isVisible()], [name, false]);
  }
  await pasteBoard(page, "tw1SwAABGAtn");
  await page.reload();
  assert.match(await remarks.innerText(), /rules have changed/);
  await pasteBoard(page, "🟨🟨⬛⬛⬛\n🟨⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛");
  await page.getByText("Which mark is lit?").waitFor();
  await press(page, "🟨 is lit");
  assert.equal(await lights(page), "110001".padEnd(25, "0"));
});

test("a bad size, number of states or link is refused in plain words", async (t) => {
  const page = await visit(t, "#100%");
  await notice(page, "This link could not be opened");
  assert.doesNotMatch(await page.locator("#notices").innerText(), /URI|line \d|http/);
  console.log(await page.locator("#notices").innerText());
  await press(page, "Dismiss");
  await page.getByRole("button", { name: /size and rules/ }).click();
  const cases = [
    ["Rows", "", "Enter the number of rows in digits."],
    ["Columns", "-2.5", "Enter the number of columns in digits."],
    ["Rows", "0", "A 0x5 board has no cells."],
    ["States", "1", "A light has from 2 to 256 states, not 1."],
  ];
  for (const [name, text, message] of cases) {
    await page.getByRole("spinbutton", { name }).fill(text);
    await page.keyboard.press("Tab");
    await page.getByText(message, { exact: true }).waitFor();
  }
  assert.equal(await lights(page), "0".repeat(25));
});

test("each game's states differ in shape, and are called as the player sees them", async (t) => {
  const page = await visit(t);
  const games = {
    "lights-out-2000": ["off", "red", "green"],
    "flip-game": ["white", "black"],
    refrigerator: ["open", "closed"],
    "runescape-lockbox": ["sword", "bow", "hat"],
    "runescape-light-box": ["on", "off"],
    merlin: ["on", "off"],
    ring: ["on", "off"],
    cubes: ["facing away", "facing right", "facing you", "facing left"],
    arrows: ["up", "right", "down", "left"],
  };
  const drawing = (picture) => {
    const { maskImage, rotate, backgroundColor } = getComputedStyle(picture);
    return maskImage === "none" ? backgroundColor : maskImage + rotate;
  };
  for (const [name, states] of Object.entries(games)) {
    await page.getByLabel("Puzzle").selectOption(name);
    const drawings = new Set();
    for (const state of states) {
      assert.equal((await labels(page))[0].split(",")[0], state, name);
      drawings.add(await cell(page, 0).locator("b").evaluate(drawing));
      await cell(page, 0).tap();
    }
    assert.equal(drawings.size, states.length, name);
  }
});
