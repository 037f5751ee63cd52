import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { BOARD_AT, give, pasteImage, screenshot } from "../scripts/screenshot.js";
import {
  cards,
  cell,
  cellsThatSay,
  DESKTOP,
  heading,
  labels,
  lights,
  link,
  notice,
  press,
  tile,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";
import {
  COLOURS,
  LIGHTS,
  NO_BOARD,
  NUMBERS,
  PICTURE,
  pasteScene,
  SOLVED_PICTURE,
} from "./scenes.js";

const shows = (page, selector) => page.locator(selector).first().waitFor();
const remark = (page, text) => page.locator(".remarks").getByText(text).waitFor();
const bytesOf = (url) => Buffer.from(url.split(",")[1], "base64");
const urlOf = (bytes, type = "image/png") => `data:${type};base64,${bytes.toString("base64")}`;

async function visitWith(t, scene, path, options) {
  const page = await visit(t, path, options);
  await pasteScene(page, scene);
  await shows(page, ".over-image");
  return page;
}

/** The mean colour in the middle of what a locator shows, as red, green and blue. */
async function colourOf(page, locator) {
  const url = urlOf(await locator.screenshot());
  return page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const pen = new OffscreenCanvas(20, 20).getContext("2d");
    pen.drawImage(image, 0, 0, 20, 20);
    const { data } = pen.getImageData(7, 7, 4, 4);
    return [0, 1, 2].map(
      (part) => data.filter((_, at) => at % 4 === part).reduce((a, b) => a + b) / 16,
    );
  }, url);
}

function assertNear(seen, wanted) {
  assert.ok(
    Math.hypot(...seen.map((part, at) => part - wanted[at])) < 30,
    `${seen} is not ${wanted}`,
  );
}

test("a pasted screenshot is read, and followed to the solved board", async (t) => {
  const fetched = [];
  const prepare = (page) => page.context().on("request", (request) => fetched.push(request.url()));
  const page = await visit(t, "", { prepare, permissions: ["clipboard-read", "clipboard-write"] });
  const url = await screenshot(page, { ...NUMBERS, scale: 1 });
  await page.evaluate((bytes) => {
    const image = new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], {
      type: "image/png",
    });
    return navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
  }, url.split(",")[1]);
  assert.deepEqual(
    fetched.filter((address) => address.includes("reader")),
    [],
  );
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, ".over-image");
  assert.deepEqual(await tiles(page), NUMBERS.board.flat());
  await shows(page, ".proved");
  await press(page, "Follow");
  await shows(page, ".follow.pictured");

  // The moves are made on a copy of the board that was drawn.
  const game = NUMBERS.board.flat();
  const WAYS = { up: -4, down: 4, left: -1, right: 1 };
  while (game.some((number, at) => number !== (at + 1) % 16)) {
    const [, number, way] = /^Tile (\d+) (\w+)/.exec((await cards(page))[0]);
    const from = game.indexOf(Number(number));
    assert.equal(game[from + WAYS[way]], 0);
    [game[from], game[from + WAYS[way]]] = [0, game[from]];
    await press(page, "Next");
  }
  await heading(page, "Solved");
});

test("a reading and its mends outlast a reload, Back, new corners and Undo", async (t) => {
  const page = await visitWith(t, LIGHTS);
  const drawn = LIGHTS.board.join("");
  assert.equal(await lights(page), drawn);
  await cell(page, 12).tap();
  const mended = `${drawn.slice(0, 12)}1${drawn.slice(13)}`;
  const holds = async (cells) => {
    await shows(page, ".over-image");
    assert.equal(await lights(page), cells);
    assert.deepEqual(await cellsThatSay(page, "mended"), [12]);
  };
  await page.reload();
  await holds(mended);
  await page.getByRole("link", { name: "Play" }).click();
  await page.goBack();
  await holds(mended);

  await press(page, "Swap lit");
  const swapped = mended.replace(/\d/g, (state) => 1 - state);
  await holds(swapped);
  await press(page, "Corners");
  await typeKeys(page, "ArrowRight");
  await page.reload();
  await heading(page, "Place the corners");
  await press(page, "Read it");
  await holds(swapped);
  for (let step = 0; step < 4; step++) await press(page, "Undo");
  await holds(mended);
  await press(page, "Clear");
  await page.locator(".over-image").waitFor({ state: "detached" });
  await press(page, "Undo");
  await holds(mended);
});

test("a tile is mended by a tap or by typing", async (t) => {
  const page = await visitWith(t, NUMBERS, "", DESKTOP);
  await tile(page, 9).click();
  await page.getByRole("dialog").getByRole("button", { name: "6", exact: true }).click();
  assert.deepEqual(await cellsThatSay(page, "mended"), [4, 9]);
  await heading(page, "No solution");
  await typeKeys(page, "9");
  assert.deepEqual(await tiles(page), NUMBERS.board.flat());

  // A drawn goal outlasts another reading, and another image.
  await press(page, "Goal");
  for (const at of [0, 1]) await cell(page, at).click();
  const drawn = page.url();
  await press(page, "Image");
  await press(page, "Corners");
  await press(page, "Read it");
  await remark(page, "Your goal is kept");
  assert.equal(page.url(), drawn);
  await pasteScene(page, { ...NUMBERS, board: NUMBERS.board.with(0, [1, 2, 4, 3]) });
  await page.waitForURL((url) => url.href !== drawn);
  await remark(page, "Your goal is kept");
});

test("an image leaves an entry in progress to Undo and Cancel", async (t) => {
  const page = await visit(t, link("1 2 3/4 5 6/7 8 0"));
  await typeKeys(page, "4", "1", "3");
  const begun = await labels(page);
  await pasteScene(page, LIGHTS);
  await shows(page, ".over-image");
  await press(page, "Undo");
  assert.deepEqual(await labels(page), begun);
  await pasteScene(page, NO_BOARD);
  await heading(page, "No board found");
  await page.reload();
  await press(page, "Cancel");
  assert.deepEqual(await labels(page), begun);
});

test("a late reading replaces no newer work", async (t) => {
  const page = await visit(t);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.context().route("**/reader-*.wasm", (route) => held.then(() => route.continue()));
  await pasteScene(page, NUMBERS);
  await notice(page, "Reading the image");
  await pasteScene(page, LIGHTS);
  await cell(page, 0).tap();
  release();
  await notice(page, "the board has changed since");
  assert.equal(await lights(page), "1".padEnd(25, "0"));
  await press(page, "Use it");
  assert.equal(await lights(page), LIGHTS.board.join(""));
});

test("corners that are dragged onto a board read it, and doubts hold the answer back", async (t) => {
  const page = await visit(t, "", DESKTOP);
  await pasteScene(page, NO_BOARD);
  await heading(page, "No board found");
  await press(page, "Next");
  await press(page, "Numbers");
  await press(page, "Read it");
  await page.getByRole("heading", { name: /^Check \d+ cells$/ }).waitFor();
  assert.notDeepEqual(await cellsThatSay(page, "check this one"), []);
  assert.equal(new URL(page.url()).hash, "");
  await press(page, "Looks right");
  assert.notEqual(new URL(page.url()).hash, "");

  // The corners are brought in to the board's top left 2x3 cells.
  await pasteScene(page, LIGHTS);
  await heading(page, "6 presses");
  await press(page, "Corners");
  const { x, y, width } = await page.locator(".frame").boundingBox();
  const [left, top, side] = BOARD_AT.map((at) => (at * width) / 1170);
  for (const [name, across, down] of [
    ["Top right", 0.6, 0],
    ["Bottom left", 0, 0.4],
    ["Bottom right", 0.6, 0.4],
  ]) {
    await page.getByRole("button", { name }).hover();
    await page.mouse.down();
    await page.mouse.move(x + left + across * side, y + top + down * side, { steps: 3 });
    await page.mouse.up();
  }
  await press(page, "Size and kind");
  await page.getByLabel("Rows", { exact: true }).fill("2");
  await page.getByLabel("Columns", { exact: true }).fill("3");
  await press(page.getByRole("dialog"), "Read it");
  await shows(page, ".over-image");
  assert.equal(await lights(page), "101101");

  // With corners that were not dragged, a row fewer is not squeezed over the whole board.
  await pasteScene(page, LIGHTS);
  await heading(page, "6 presses");
  await press(page, "Size and kind");
  await page.getByLabel("Rows", { exact: true }).fill("4");
  await press(page.getByRole("dialog"), "Read it");
  await page.getByText("its place is a guess").first().waitFor();
  assert.equal(await lights(page), LIGHTS.board.slice(0, 4).join(""));
});

test("colours can be numbered anew, and the chosen rules hold", async (t) => {
  const page = await visitWith(t, COLOURS);
  await remark(page, "Lights Out does not fit this image");
  await press(page, "Corners");
  await press(page, "Read it");
  await heading(page, "Check the colours");
  await press(page, "Colours");
  // The first row has the three colours, in the order 1, 2, 0.
  for (const [column, state] of ["1", "2", "0"].entries())
    await page.getByLabel(`The colour of row 1, column ${column + 1}`).selectOption(state);
  await press(page, "Done");
  assert.equal(await lights(page), COLOURS.board.join(""));

  // Two colours do not tell which of three states they are.
  const puzzle = page.getByLabel("Puzzle");
  await puzzle.selectOption("lights-out-2000");
  await pasteScene(page, LIGHTS);
  await heading(page, "Check the colours");
  assert.equal(await puzzle.inputValue(), "lights-out-2000");
  await puzzle.selectOption("lights-out");
  await press(page, "Looks right");
  await heading(page, "6 presses");
  await puzzle.selectOption("lights-out-2000");
  await heading(page, "Check the colours");

  await puzzle.selectOption("runescape-light-box");
  await press(page, "Looks right");
  await shows(page, ".over-image");
  assert.equal(await lights(page), LIGHTS.board.join(""));
  await press(page, "Learn A");
  await pasteScene(page, { ...LIGHTS, board: LIGHTS.board.with(2, "01100") });
  await shows(page, ".face.chosen");
  assert.deepEqual(await cellsThatSay(page, "chosen"), [11, 12]);
});

test("picture tiles are read against the solved picture, and keep their faces", async (t) => {
  const page = await visit(t, "", { reducedMotion: "reduce" });
  await page.evaluate(give, { url: await screenshot(page, PICTURE), how: "drop" });
  await press(page, "Tiles of a picture?");
  const buffer = bytesOf(await screenshot(page, SOLVED_PICTURE));
  const choosing = page.waitForEvent("filechooser");
  await press(page, "Choose a file");
  await (await choosing).setFiles({ name: "solved.png", mimeType: "image/png", buffer });
  await heading(page, "8 moves");
  assert.deepEqual(await tiles(page), PICTURE.board.flat());
  await shows(page, ".over-image");
  const face = await colourOf(page, tile(page, 1));

  await press(page, "Follow");
  await cards(page);
  await typeKeys(page, ..."nnnnnnnn");
  await heading(page, "Solved");
  await page.reload();
  await shows(page, ".pictured");
  assertNear(await colourOf(page, tile(page, 1)), face);
  await press(page, "Edit");
  await shows(page, ".solve .pictured");
  assertNear(await colourOf(page, tile(page, 1)), face);

  await pasteScene(page, NUMBERS);
  await tile(page, 15).waitFor();
  await pasteScene(page, PICTURE);
  await remark(page, "the last solved picture");
  assert.deepEqual(await tiles(page), PICTURE.board.flat());
});

test("a photo is turned as its EXIF data says, or by hand", async (t) => {
  const page = await visit(t);
  const sideways = await page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const canvas = document.createElement("canvas");
      [canvas.width, canvas.height] = [image.height, image.width];
      const pen = canvas.getContext("2d");
      pen.rotate(-Math.PI / 2);
      pen.drawImage(image, -image.width, 0);
      return canvas.toDataURL("image/jpeg");
    },
    await screenshot(page, { ...NUMBERS, scale: 1.4, turn: 3 }),
  );
  // One entry: orientation 6, a quarter turn clockwise.
  const exif = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";
  const jpeg = bytesOf(sideways);
  const buffer = Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
  await press(page, "Screenshot");
  const choosing = page.waitForEvent("filechooser");
  await press(page, "Take a photo");
  const chooser = await choosing;
  assert.equal(await chooser.element().getAttribute("capture"), "environment");
  await chooser.setFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
  await shows(page, ".over-image");
  assert.deepEqual(await tiles(page), NUMBERS.board.flat());

  // The chosen goal outlasts whatever is made of the sideways image.
  await press(page, "Goal");
  for (const at of [0, 1]) await cell(page, at).tap();
  await pasteImage(page, sideways);
  await shows(page, ".framing, .over-image .light");
  await press(page, "Turn");
  await remark(page, "Your goal is kept");
  assert.deepEqual(await tiles(page), NUMBERS.board.flat());
});

test("a damaged or oversized image is refused, and the board stays", async (t) => {
  const page = await visit(t, link("110/101/011"));
  const png = bytesOf(await screenshot(page, LIGHTS));
  const jpeg = bytesOf(await screenshot(page, { ...LIGHTS, type: "image/jpeg" }));
  // Only the header grows, so a decoder that went on would find the file damaged.
  const huge = Buffer.from(png);
  for (const at of [16, 20]) huge.writeUInt32BE(8000, at);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  for (const [bytes, cause] of [
    [Buffer.from("no image"), "is not a PNG, JPEG or WebP image"],
    [jpeg.subarray(0, -200), "cut short"],
    [huge, "8000×8000 pixels, and the limit is 50 million"],
    [png.subarray(0, png.length / 2), "damaged"],
  ]) {
    await pasteImage(page, urlOf(bytes));
    await notice(page, cause);
  }
  assert.equal(await lights(page), "110101011");

  // A spreadsheet copies both.
  await page.evaluate(give, { url: urlOf(png), text: "1\t0\t0\n0\t0\t0\n0\t0\t1" });
  assert.equal(await lights(page), "100000001");
});

test("a failed download of the reader gives its cause, and can be tried again", async (t) => {
  const page = await visit(t, `?follow${link("110/101/011")}`);
  await page.context().route("**/reader-*", (route) => route.abort());
  await pasteScene(page, LIGHTS);
  await notice(page, "The image reader could not be downloaded");
  await page.context().unrouteAll();
  await page.context().route("**/reader-*.wasm", (route) => route.fulfill({ status: 503 }));
  await press(page, "Try again");
  await notice(page, "the server said 503");
  await page.context().unrouteAll();
  await press(page, "Try again");
  await heading(page, "6 presses");
});

test("a board outlasts its image", async (t) => {
  const page = await visitWith(t, NUMBERS);
  await page.evaluate(() => void indexedDB.deleteDatabase("tilewise"));
  await page.reload();
  await page.getByText("The image is no longer stored").waitFor();
  assert.deepEqual(await tiles(page), NUMBERS.board.flat());
});
