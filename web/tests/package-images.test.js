import assert from "node:assert/strict";
import { test } from "node:test";
import { check, hint, init, read, readImage, solve } from "../engine/dist/index.js";

const LIGHTS = ["10101", "10101", "00000", "10101", "10101"].map((row) => [...row].map(Number));
const [CELL, SEAM, MARGIN] = [60, 4, 50];

/** Square lights on a plain ground. */
function paint(rows) {
  const [width, height] = [rows[0], rows].map((cells) => cells.length * CELL + 2 * MARGIN);
  const data = new Uint8ClampedArray(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [(pixel % width) - MARGIN, Math.floor(pixel / width) - MARGIN];
    const isSeam = [x, y].some((at) => (at + SEAM) % CELL < 2 * SEAM);
    const state = isSeam ? null : rows[Math.floor(y / CELL)]?.[Math.floor(x / CELL)];
    data.set([...({ 0: [70, 75, 95], 1: [255, 215, 70] }[state] ?? [15, 15, 20]), 255], 4 * pixel);
  }
  return { data, width, height };
}

test("pixels are read with no init, into a request that every verb takes", async () => {
  const found = await readImage(paint(LIGHTS));
  assert.deepEqual([found.puzzle, found.board, found.reading.confident], ["flip", LIGHTS, true]);
  for (const at of found.reading.corners[0]) assert.ok(Math.abs(at - MARGIN) <= 2 * SEAM);
  await init();
  const answer = solve(found);
  assert.deepEqual([answer.length, answer.reading], [6, found.reading]);
  assert.ok(hint(found).next);
  assert.equal(check(found, answer.presses).status, "solved");

  const { reading } = await readImage(paint(LIGHTS), { states: 3 });
  assert.deepEqual([found.reading.why, reading.confident], [undefined, false]);
  assert.match(reading.why, /colours/);

  const holed = LIGHTS.with(0, [null, 0, 1, 0, null]);
  assert.deepEqual(read(await readImage(paint(holed))).cells, holed.flat());
  const corners = [0, 1, 3, 2].map((at) => [at % 2, at >> 1].map((on) => MARGIN + on * 2 * CELL));
  const part = await readImage(paint(LIGHTS), { corners, puzzle: "flip", size: [2, 2] });
  assert.deepEqual(part.board.flat(), [1, 0, 1, 0]);
  const inverted = await readImage(paint(LIGHTS), { invert: true, size: "5x5" });
  assert.deepEqual(
    inverted.board.flat(),
    LIGHTS.flat().map((state) => 1 - state),
  );
});

test("an image with no board, bad pixels and unknown options are refused", async () => {
  const image = paint(LIGHTS);
  await assert.rejects(readImage(paint([[null, null]])), { kind: "no-board" });
  await assert.rejects(readImage({ ...image, width: 8000, height: 8000 }), { kind: "limit" });
  await assert.rejects(readImage({ ...image, width: 7 }), ({ kind }) => kind !== undefined);
  await assert.rejects(readImage({ ...image, width: 1.5 }), /width must be a whole number/);
  await assert.rejects(readImage("shot.png"), /as in ImageData/);
  await assert.rejects(readImage(image, { colour: 2 }), /colour/);
  for (const bad of [{ crop: [0, 0, 9] }, { corners: "all" }, { invert: 1 }, { size: "wide" }])
    await assert.rejects(readImage(image, bad), { kind: "setting" });
});
