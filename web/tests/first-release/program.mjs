// NEVER EDIT THIS FILE. It was written against the first release of the npm package, and uses every
// name and option of that release. If it fails, programs that people have written fail too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { edit, Game, init, Profile, presets, read, Solver, template, wiring } from "tilewise";

/**
 * @import { Answer, Best, Board, Bounds, Check, Direction, Distance, Edit, Effort } from "tilewise"
 * @import { Family, Finding, FlipGoal, Level, Metric, Move, Plan, Playback, Preset } from "tilewise"
 * @import { Progress, Request, Rows, Rule, Series, Size, SlideGoal, Slip, Solved } from "tilewise"
 * @import { Source, Status, Step, Subject, Waste } from "tilewise"
 */

/** Results may gain keys, so only those expected are compared. */
function has(actual, expected) {
  if (expected === null || typeof expected !== "object") return assert.equal(actual, expected);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length);
  for (const [key, value] of Object.entries(expected)) has(actual[key], value);
}

assert.throws(() => read("1 2/0 3"), /init/);
await init();
await init(readFileSync(new URL(import.meta.resolve("tilewise/tilewise.wasm"))));

// Boards.
const TILES = "1 2 3/4 0 6/7 5 8";
const tiles = read(TILES);
has(tiles, { puzzle: "slide", size: [3, 3], goal: "blank-last", solved: false });
has(tiles.cells, [1, 2, 3, 4, 0, 6, 7, 5, 8]);
has(tiles.goalCells, [1, 2, 3, 4, 5, 6, 7, 8, 0]);
has(JSON.parse(JSON.stringify(tiles)).goalCells, tiles.goalCells);
has(tiles.request, { puzzle: "slide", goal: "blank-last", metric: "single" });
for (const source of [tiles, tiles.id, tiles.request]) has(read(source).id, tiles.id);
has(read("XO/OO", { lit: "O", from: "grid", puzzle: "flip" }).cells, [0, 1, 1, 1]);
has(read("1 2 3 4 0 5", { size: "2x3" }).size, [2, 3]);
has(read({ board: ["12", "0_"], states: 3, rule: "moore", wrap: true, goal: "uniform" }), {
  cells: [1, 2, 0, null],
  request: { states: 3, rule: "moore", wrap: true, goal: "uniform" },
});
has(read({ board: [[1, 0]], buttons: [[0], [0, 1]], goal: [[1, 1]] }).goal, "custom");
has(template({ puzzle: "slide", size: [2, 2], goal: "blank-first" }).cells, [0, 1, 2, 3]);
has(wiring("00/00"), [{ length: 3 }, { length: 3 }, { length: 3 }, { length: 3 }]);
has(edit("1 2/3 0", { kind: "set", row: 0, column: 0, value: 3 }).cells, [3, 2, 1, 0]);
has(edit("00/00", { kind: "cycle", row: 1, column: 0 }).cells, [0, 0, 1, 0]);
has(edit("00/00", { kind: "hole", row: 0, column: 1 }).cells, [0, null, 0, 0]);
has(edit("10/00", { kind: "resize", rows: 1, columns: 3 }).cells, [1, 0, 0]);
has(edit(tiles, { kind: "clear" }).solved, true);
const preset = (name) => presets().find((each) => each.name === name);
has(preset("lights-out"), { puzzle: "flip", size: [5, 5] });
assert.ok(preset("fifteen").about && preset("arrows").marks);
assert.ok(presets().some((each) => each.holes?.length));
assert.throws(() => read("1 2/2 0"), Error);
assert.throws(() => edit("00/00", { kind: "cycle", row: -1, column: 0 }), RangeError);

// Answers.
const solver = new Solver();
has(solver.solve({ board: TILES, id: 7 }, { timeLimit: 5, optimal: true, memory: 2 ** 26 }), {
  id: 7,
  puzzle: "slide",
  size: [3, 3],
  goal: "blank-last",
  metric: "single",
  status: "solved",
  length: 2,
  lower_bound: 2,
  optimal: true,
  tiles: [5, 8],
  moves: "UL",
});
has(solver.solve("Level 1\n11\n10"), {
  title: "Level 1",
  rule: "cross",
  wrap: false,
  states: 2,
  presses: [
    [1, 0],
    [0, 0],
  ],
});
has(solver.solve({ board: "1 2 3/0 4 5", metric: "multi" }).status, "solved");
has(solver.solve({ puzzle: "flip", board: "10" }), { status: "unsolvable", proofs: [[[1, 1]]] });
has(solver.solve({ board: TILES, goal: "nowhere" }).status, "invalid");
has(solver.hint(TILES), { next: 5, length: 2 });
has(solver.hint("110/100/000", { timeLimit: 1 }), { next: [0, 0] });
assert.throws(() => solver.solve(TILES, { timeLimit: Number.POSITIVE_INFINITY }), RangeError);
assert.throws(() => solver.solve(TILES, { timeLimit: -1 }), /timeLimit/);

/** @type {Progress[]} */
const heard = [];
const HARDEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
for (let timeLimit = 0.3; heard.length === 0 && timeLimit < 20; timeLimit *= 2) {
  solver.solve(HARDEST, { timeLimit, onProgress: (progress) => heard.push(progress) });
}
for (const key of ["stage", "fraction", "length", "lower_bound", "nodes"])
  assert.ok(key in heard[0]);

has(solver.check(TILES, "UL"), { status: "solved", length: 2, single: 2, multi: 2, shortest: 2 });
has(solver.check(tiles, [5, 1], { timeLimit: 1 }), { status: "illegal", illegal_at: 1 });
has(
  solver.check("11/10", [
    [0, 1],
    [0, 0],
  ]).status,
  "unfinished",
);
has(solver.check(TILES, [2, 2, 5, 8]).wasted, [{ first: 0, last: 0, cost: 2, move: 2 }]);

has(solver.plan("2 1/3 0"), {
  status: "unsolvable",
  weights: [],
  slip: { cell: null, tiles: [1, 2] },
});
has(solver.plan("0 2 1/3 4 5/6 7 8"), { slip: { goals: ["snail"] } });
has(solver.plan("10/00/00"), {
  status: "unsolvable",
  weights: { length: 6 },
  slip: { cell: { length: 3 } },
});

// New boards.
const ids = (boards) => boards.map((board) => board.id).join(" ");
const like = { puzzle: "lights-out" };
for (const seed of [1, 1n, "1"]) {
  has(ids(solver.generate(like, { level: { length: 6 }, seed }, { timeLimit: 9 })), "tw1SxwuxuAgv");
}
has(ids(solver.generate(tiles, { level: "easy", seed: 2, count: 2 })), "tw12ChDQrw tw12BUA0nd");
has(ids(solver.generate({ puzzle: "fifteen" }, { level: "medium", seed: 3 })), "tw1yARkFYSBJQoj");
has(solver.generate(like), [{ solved: false }]);
assert.throws(() => solver.generate(like, { seed: 2 ** 60 }), RangeError);

// A game.
const game = Game.begin(tiles, "easy");
has([game.hint(), game.playback(), game.status().par], [null, null, null]);
const found = solver.plan(tiles, { timeLimit: 1 });
has(found, { status: "solved", length: 2, lower_bound: 2, optimal: true });
assert.ok(found.status === "solved");
has(found.plan, { moves: [5, 8], lower_bound: 2 });
assert.ok(game.offer(tiles, found.plan));
has(game.movable("D"), [2]);
assert.throws(() => game.play(1), Error);
game.play(2);
game.addTime(1500);
has([game.undo(), game.undo(), game.redo()], [true, false, true]);
has(game.hint(), { move: 2, direction: "U" });
game.setGuided(true);
has(game.guide(2), [{ move: 2 }, { move: 5, direction: "U" }]);
game.setGuided(false);
const playback = game.playback();
has([playback.forward(), playback.position(), playback.left()], [true, 1, 2]);
has([playback.upcoming(1), playback.board().id, playback.back()], [[{ move: 5 }], tiles.id, true]);
for (const tile of [2, 5, 8]) game.play(tile);
const loaded = Game.load(game.save());
has([loaded.start().id, loaded.board().solved], [tiles.id, true]);
has(loaded.status(), {
  level: "easy",
  moves: 4,
  milliseconds: 1500,
  par: { length: 2, proved: true },
  left: { length: 0, proved: true },
  guided: false,
  won: true,
  score: { stars: 2, hints: 1 },
});
has(loaded.status().score.overPar, 2);
has(solver.review(game.save(), { timeLimit: 5 }), [{ first: 0, last: 0, cost: 2, move: 2 }]);
game.restart();
has(game.status().moves, 0);
game.free();
assert.throws(() => Game.load("{"), /damaged/);

// Records.
const profile = new Profile();
const alone = Game.begin("11/10");
alone.play([0, 0]);
profile.arrowsMoveGap = true;
has([profile.record(alone), profile.record(loaded)], [true, false]);
const kept = new Profile(profile.save());
has(kept.arrowsMoveGap, true);
has(kept.best("11/10"), { wins: 1, moves: 1, over_par: null, milliseconds: 0 });
has([kept.best(tiles, "easy"), kept.best(tiles, "hard")], [{ wins: 1, moves: null }, null]);

console.log("ok");
