// Every shortest solution and every best move: in the package, and in the game.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as engine from "../engine/dist/index.js";
import { tilewise } from "./command.js";
import { cellsThatSay, figure, link, press, tile, visit } from "./harness.js";

await engine.init();

const HALF_WAY_ROUND = "0 3/2 1";

test("counts, lists and best moves equal the command line's", () => {
  for (const board of ["8 6 7/2 5 4/3 0 1", "11111/11111/11111/11111/11111"]) {
    const { count, solutions } = engine.solve(board, { all: true, list: 3 });
    const [native] = tilewise("solve", "--all", "--list", 3, "--board", board);
    assert.deepEqual([count, solutions], [native.count, native.solutions]);
    const [{ best }] = tilewise("hint", "--all", "--board", board);
    assert.deepEqual(engine.hint(board, { all: true }).best, best);
  }
  assert.throws(() => engine.solve(HALF_WAY_ROUND, { list: 3 }), /set all/);
});

test("a count is never rounded, and a limit leaves none", () => {
  const counted = (lights) => {
    const buttons = Array.from({ length: 3 * lights }, (_, button) => [Math.floor(button / 3)]);
    const id = { count: 1, solutions: [] };
    return engine.solve({ id, board: [Array(lights).fill(1)], buttons }, { all: true }).count;
  };
  assert.deepEqual([33, 34, 700].map(counted), [3 ** 33, 3n ** 34n, 3n ** 700n]);
  const late = engine.solve("11111/11111/11111/11111/11111", { all: true, time_limit: 0 });
  assert.deepEqual([late.length, late.count], [15, undefined]);
  assert.match(late.unfinished, /time_limit/);
});

test("a pack of unique levels equals the command line's", () => {
  const native = tilewise("new", "eight", "--length", "18..24", "--unique", "--seed", 3);
  for (const length of [[18, 24], "18..24"]) {
    assert.deepEqual(
      engine
        .new("eight", { length, unique: true, seed: 3 })
        .map((it) => [it.par, it.request.board]),
      native.map(({ par, board }) => [par, board]),
    );
  }
  assert.throws(() => engine.new("eight", { length: "2-9" }), /range/);
});

test("a hint shows every best move, and any of them keeps to par", async (t) => {
  for (const first of [2, 3]) {
    const page = await visit(t, `?play${link(HALF_WAY_ROUND)}`);
    await press(page, "Hint");
    await page.getByText(/6 moves left\. As good: tile (2 up|3 left)\./).waitFor();
    assert.equal((await cellsThatSay(page, "as good")).length, 1);
    await tile(page, first).tap();
    await press(page, "Hint");
    await page.getByText(/^Tile 1 \w+\. 5 moves left\.$/).waitFor();
    await figure(page, "Par", 6);
  }
});

test("a second hint marks every best press", async (t) => {
  const page = await visit(t, `?play${link("11111/11111/11111/11111/11111")}`);
  await press(page, "Hint");
  await page.getByText(/15 presses left\.$/).waitFor();
  await press(page, "Hint");
  await page.getByText("As good: 24 more that are marked.").waitFor();
  assert.equal((await cellsThatSay(page, "as good")).length, 24);
});
