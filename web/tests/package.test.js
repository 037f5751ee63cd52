import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as verbs from "../engine/dist/index.js";
import { edit, Game, init, presets, read, Solver } from "../engine/dist/index.js";
import { ROOT, WEB } from "../scripts/shell.js";
import { tilewise } from "./command.js";

await init();
const solver = new Solver();

test("for every preset, seeds and answers equal the command line's", () => {
  for (const { name } of presets()) {
    for (const level of ["easy", "hard"]) {
      const boards = solver.generate({ puzzle: name }, { level, seed: 7, count: 2 });
      const native = tilewise("new", name, "--difficulty", level, "--seed", 7, "--count", 2);
      assert.deepEqual(
        boards,
        native.map((request) => read(request)),
        `${name} ${level}`,
      );
    }
    const [board] = solver.generate({ puzzle: name }, { level: "easy", seed: 7 });
    const [ours, [theirs]] = [solver.solve(board), tilewise("solve", "--board", board.id)];
    assert.deepEqual(
      [Object.keys(ours), ours.length, ours.optimal],
      [Object.keys(theirs), theirs.length, true],
      name,
    );
  }
});

test("boards of an exact length are won by hints in that many moves", () => {
  for (const like of [
    { puzzle: "lights-out" },
    { puzzle: "eight" },
    { puzzle: "eight", metric: "multi" },
  ]) {
    const [board] = solver.generate(like, { level: { length: 9 }, seed: 1n });
    const game = Game.begin(board);
    assert.ok(game.offer(board, solver.plan(board).plan));
    for (let step = game.hint(); step; step = game.hint()) game.play(step.move);
    const { won, moves } = Game.load(game.save()).status();
    assert.deepEqual([won, moves], [true, 9]);
  }
});

const FURTHER_BOARDS = [
  { board: "BAA/CD_", goal: "ABA/CD_" },
  { board: "B A C/D _ E", goal: "A ? ?/? ? ?" },
  { board: "1 2 3/4 # 5/6 0 7" },
  { board: "0 1 0/2 3 4", goal: "1 3 4/2 0 0" },
  { board: "4 1 2/7 5 3/0 8 6", goal: "fringe" },
  { board: "11/110/00", layout: "hex" },
  { board: "_1__/1111/_0__", layout: "cube" },
  {
    board: "101",
    edges: [
      [0, 1],
      [1, 2],
    ],
    rule: "neighbours",
  },
];

function spelled({ cells, moves }) {
  return cells.map(([row, column], at) => `(${row + 1},${column + 1})${moves[at]}`).join(" ");
}

test("boards with a tiling or a drawing are solved as the command line does, played and made", () => {
  for (const request of FURTHER_BOARDS) {
    const board = read(request);
    assert.ok(board.tiling || board.drawing);
    for (const source of [board, board.request, JSON.stringify(board)])
      assert.equal(read(source).id, board.id);
    const [ours, [theirs]] = [solver.hint(board), tilewise("hint", "--board", board.id)];
    assert.deepEqual([Object.keys(ours), ours.length], [Object.keys(theirs), theirs.length]);
    const solution = ours.presses ?? (ours.cells ? spelled(ours) : ours.tiles);
    assert.equal(solver.check(board, solution).status, "solved", request.board);

    const game = Game.begin(board);
    assert.ok(game.offer(board, solver.plan(board).plan));
    for (let step = game.hint(); step; step = game.hint()) game.play(step.move);
    const { won, moves } = Game.load(game.save()).status();
    assert.deepEqual([won, moves], [true, ours.length]);
    const [made] = solver.new(board, { seed: 1 });
    assert.deepEqual([made.goal_cells, made.solved], [board.goal_cells, false]);
  }
});

test("a tiling names the tiles and the open cells, and a tap can mean several moves", () => {
  const board = read({ board: "_ A _/# 2 A", goal: "A ? ?/# ? A" });
  const [, tile] = board.cells;
  assert.deepEqual(board.cells, [0, tile, 0, null, 2, tile]);
  assert.deepEqual(board.tiling, { names: { [tile]: "A" }, open_cells: [1, 2, 4] });
  const game = Game.begin(board);
  assert.deepEqual(
    game.moves_at(0, 1).map(({ direction }) => direction),
    ["L", "R"],
  );
  assert.deepEqual(game.moves_towards("U"), [
    { move: { cell: [1, 2], move: "U" }, direction: "U", cell: [1, 2], tile },
  ]);
  assert.throws(() => read({ ...board, cells: board.cells.toReversed() }), /changed by hand/);
  assert.throws(() => edit(board, { kind: "swap", from: [0, 0], to: [1, 0] }), /wall/);
});

test("hints and checks name the moves", () => {
  assert.equal(solver.hint("1 2 3/4 0 6/7 5 8").next, 5);
  assert.deepEqual(solver.hint("110/100/000").next, [0, 0]);
  assert.equal(solver.check("1 2 3/4 0 6/7 5 8", "UL").status, "solved");
  assert.equal(solver.check("1 2 3/4 0 6/7 5 8", [5, 1]).illegal_at, 1);
});

test("a check takes either direction, and gives the distance left", () => {
  const grade = (moves) => {
    const { status, moves_as, left } = verbs.check("1 2 3/0 4 5/7 8 6", moves, {
      moves_as: "either",
    });
    return [status, moves_as, left];
  };
  assert.deepEqual(grade("LLU"), ["solved", "tile", 0]);
  assert.deepEqual(grade("RR"), ["unfinished", "blank", 1]);
});

test("the verbs need no solver, and agree with the command line", () => {
  const made = tilewise("new", "eight", "--length", 9, "--seed", 3, "--count", 2);
  const boards = verbs.new("eight", { length: 9, seed: 3, count: 2, time_limit: 60 });
  assert.deepEqual(
    boards,
    made.map((request) => read(request)),
  );
  const { next, tiles, length } = verbs.hint(boards[0]);
  assert.deepEqual([next, length], [tiles[0], 9]);
  assert.equal(verbs.check(boards[0], verbs.solve(boards[0]).tiles).status, "solved");
  for (const [puzzle, size] of [
    ["flip", "4x4"],
    ["slide", "2x3"],
  ]) {
    assert.deepEqual(
      [verbs.analyze(puzzle, { size })],
      tilewise("analyze", puzzle, "--size", size),
    );
  }
});

test("a search reports better and better solutions, and ends on its answer", () => {
  const board = "8 6 7/2 5 4/3 0 1";
  for (const verb of ["solve", "plan"]) {
    const updates = [];
    const answer = new Solver()[verb](board, { on_update: (update) => updates.push(update) });
    assert.deepEqual(
      [answer.length, updates.at(-1).length, updates.at(-1).optimal],
      [31, 31, true],
    );
    updates.forEach(({ plan, length, lower_bound }, index) => {
      const before = updates[index - 1] ?? { length, lower_bound };
      assert.ok(length <= before.length && lower_bound >= before.lower_bound);
      assert.equal(solver.check(board, plan.moves, { time_limit: 0 }).length, length);
    });
  }
});

test("every name has the spelling of JSON", () => {
  const game = Game.begin("1 2/0 3");
  assert.deepEqual(game.board().goal_cells, [1, 2, 3, 0]);
  game.offer("1 2/0 3", solver.plan("1 2/0 3", { patience: "usual" }).plan);
  game.set_guided(true);
  game.add_time(250);
  game.play(game.guide(1)[0].move);
  assert.deepEqual([game.status().score.over_par, game.status().milliseconds], [0, 250]);
});

test("a length is kept, and no key or option is dropped", () => {
  const [board] = solver.generate({ puzzle: "lights-out" }, { length: 3 });
  assert.equal(solver.solve(board).length, 3);
  const calls = [
    (options) => solver.solve(board, options),
    (options) => solver.hint(board, options),
    (options) => solver.plan(board, options),
    (options) => solver.check(board, "", options),
    (options) => solver.new("eight", options),
    (options) => solver.new({ puzzle: "eight", ...options }),
    (options) => solver.generate({ puzzle: "eight" }, options),
    (options) => solver.generate({ puzzle: "eight" }, {}, options),
    (options) => solver.analyze("eight", options),
    (options) => solver.review(Game.begin(board).save(), options),
    (options) => read(board, options),
  ];
  for (const call of calls) {
    for (const value of [3, () => {}]) {
      assert.throws(
        () => call({ lenght: value }),
        { kind: "unknown-key", message: /lenght/ },
        `${call}`,
      );
    }
  }
  for (const options of [
    { count: 2 },
    { solution: "U" },
    { memory: Number.NaN },
    { on_update: 1 },
  ]) {
    assert.throws(
      () => solver.solve(board, options),
      (error) => "kind" in error,
    );
  }
  assert.throws(() => solver.new("eight", { length: 3, difficulty: "easy" }), /only one/);
});

test("levels are made for each preset as it is listed, and for a puzzle file with holes", () => {
  for (const preset of presets()) {
    assert.deepEqual(solver.generate(preset, { seed: 4 }), solver.new(preset.name, { seed: 4 }));
  }
  const [board] = solver.new(
    { name: "donut", puzzle: "flip", size: "3x3", holes: [4] },
    { length: 2 },
  );
  assert.deepEqual([board.cells.indexOf(null), solver.solve(board).length], [4, 2]);
});

test("options settle a reading, and answers say what was assumed and what to check", () => {
  assert.equal(solver.solve("1b2 345 678", { goal: "b12 345 678", blank: "b" }).length, 1);
  assert.equal(solver.solve("4 4 1/4 4 1/1 1 1", { puzzle: "arrows", first_state: 1 }).length, 1);
  const level = {
    par: 1,
    cells: [
      [1, 1, 0],
      [1, 0, 0],
      [0, 0, 0],
    ],
  };
  assert.equal(solver.solve(level, { board_key: "cells" }).length, 1);
  assert.equal(solver.check(level, "(1,1)", { board_key: "cells" }).status, "solved");
  const { solution } = solver.solve("1 2 3/4 0 6/7 5 8", { moves_as: "blank" });
  assert.equal(solution.replaceAll(" ", ""), "dr");
  assert.match(solver.solve("1 2 3/4 9 6/7 5 8").remarks[0], /9/);
  assert.deepEqual(solver.solve("00000/00000/00000/00001/00010").suspects[0], [4, 4]);
  assert.equal(read("http://localhost:8015/#110%2F001%2F010").id, read("110/001/010").id);
});

test("an error has its kind, place and remedy as data", () => {
  assert.throws(() => read("1 2 3\n4 4 6\n7 5 0"), { kind: "tiles", line: 2, column: 3 });
  assert.throws(
    () => read("XXO/XOO/OOO"),
    (error) => {
      assert.deepEqual(
        [error.kind, error.remedy.key, error.remedy.values.sort()],
        ["ambiguous", "lit", ["O", "X"]],
      );
      return error.message.includes('{ lit: "X" }') && !error.cause.includes("{");
    },
  );
});

test("analyze, check and new keep their limits", () => {
  const knights = { size: 3000, rule: "knight", states: 6, wrap: true };
  assert.ok(solver.analyze("flip", { ...knights, time_limit: 0 }).unfinished);
  assert.match(solver.analyze("eight", { memory: 1000 }).unfinished, /option memory/);
  assert.throws(() => solver.new("eight", { count: 1000, memory: 1000 }), { kind: "limit" });
  assert.throws(() => solver.new("fifteen", { length: 79, time_limit: 0 }), { kind: "limit" });
  const checked = solver.check("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "U", { time_limit: 0 });
  assert.ok(checked.status === "unfinished" && checked.lower_bound < 80);
});

test("bad input is refused with its cause, and the engine goes on", () => {
  assert.match(solver.solve({ board: "1 2/0 3", gaol: "snail" }).error, /gaol/);
  assert.throws(() => read("1 2/2 0"), /2/);
  assert.throws(() => solver.solve("1 2/0 3", { timeLimit: -1 }), /timeLimit/);
  assert.throws(() => solver.generate({ puzzle: "eight" }, { seed: -1 }), /seed/);
  assert.throws(() => solver.generate({ puzzle: "flip", size: "60000x60000" }), /60000/);
  assert.throws(() => edit("1 2/0 3", { kind: "set", row: 0.5, column: 0, value: 1 }), /whole/);
  assert.throws(() => Game.begin("1 2/0 3").play(2), /tile 2/);
  assert.equal(solver.solve("1 2/0 3").moves, "L");
});

/** Makes a project with the package installed as it would be packed. */
function project(t) {
  const folder = mkdtempSync(join(tmpdir(), "tilewise-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  const [{ version, files }] = JSON.parse(
    run("npm", "pack", join(WEB, "engine"), "--dry-run", "--json"),
  );
  assert.match(
    readFileSync(join(ROOT, "Cargo.toml"), "utf8"),
    new RegExp(`^version = "${version}"`, "m"),
  );
  for (const { path } of files)
    cpSync(join(WEB, "engine", path), join(folder, "node_modules/tilewise", path));
  const tsc = join(WEB, "node_modules/typescript/bin/tsc");
  return {
    folder,
    node: (...args) => run(process.execPath, ...args),
    tsc: (...args) => run(process.execPath, tsc, "--module", "nodenext", ...args),
  };
}

test("a program written against the first release type-checks and runs", (t) => {
  const { folder, node, tsc } = project(t);
  cpSync(join(WEB, "tests/first-release/program.mjs"), join(folder, "program.mjs"));
  const types = ["--typeRoots", join(WEB, "node_modules/@types"), "--types", "node"];
  tsc("--checkJs", "--noEmit", "--skipLibCheck", ...types, "program.mjs");
  assert.equal(node("program.mjs"), "ok\n");
});

test("the README's examples type-check and run", (t) => {
  const { folder, node, tsc } = project(t);
  const readme = readFileSync(join(WEB, "engine/README.md"), "utf8");
  const example = [...readme.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code).join("");
  writeFileSync(join(folder, "example.mts"), example);
  tsc("--strict", "--skipDefaultLibCheck", "example.mts");
  assert.equal(node("example.mjs"), "6 true\n6 true\n40\n3 2\n2 8 14 20\n14 A\n1 2\n");
});

test("a level is taken as it was made or saved, and refused if it was changed by hand", () => {
  const levels = verbs.new("lights-out", { length: 6, seed: 1 });
  const [level] = levels;
  assert.equal(solver.solve({ ...level, name: "First" }).length, 6);
  assert.equal(solver.solve(JSON.stringify(level)).length, 6);
  assert.equal(solver.solve(new Uint8Array([1, 2, 3, 4, 0, 6, 7, 5, 8])).length, 2);
  assert.equal(solver.solve(read({ board: "1 _/0 11", states: 12, goal: "1 _/0 11" })).length, 0);
  for (const change of [{ cells: level.cells.map(() => 0) }, { goal: "on" }, { wrap: true }])
    assert.throws(() => solver.solve({ ...level, ...change }), /changed by hand/);
  assert.throws(() => solver.solve(levels), /a list of boards/);
  assert.throws(() => solver.solve(undefined), /a board is text/);
  assert.throws(() => solver.solve(level, { memory: "512M" }), /number of bytes/);
  assert.throws(() => verbs.new("flip", { puzzle: "slide" }), /named twice/);
});
