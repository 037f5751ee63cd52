// A player wanders through the whole page at random, beside a model of what they have entered and
// done. After every step the page must show the model's board, and cards that were shown must stay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cards, cell, lights, link, pasteBoard, press, site, tiles, visit } from "./harness.js";
import { RealBoard, randomFrom } from "./real-board.js";
import { until } from "./webdriver.js";

const SEEDS = (process.env.TILEWISE_SEEDS ?? "1 2").split(" ").map(Number);
const STEPS = 120;
/** Rules, and how far to scramble. The last is too hard to prove, so its plan keeps improving. */
const PUZZLES = [
  [{ rows: 5, columns: 5, states: 2 }, 12],
  [{ rows: 3, columns: 4, states: 3 }, 8],
  [{ rows: 3, columns: 3, metric: "single" }, 30],
  [{ rows: 3, columns: 3, metric: "multi" }, 30],
  [{ rows: 4, columns: 4, metric: "single" }, 25],
  [{ rows: 5, columns: 5, metric: "single" }, 90],
];

class Player {
  /** By screen and first board: the boards so far, those before a restart, and the cards seen. */
  games = new Map();
  /** Each has its page, its history, and the draft that was last changed in it. */
  tabs = [];
  log = [];

  constructor(seed) {
    this.random = randomFrom(seed);
  }

  pick(choices) {
    return choices[this.random(choices.length)];
  }

  newBoard() {
    const [rules, moves] = this.pick(PUZZLES);
    return new RealBoard(rules).scrambled(moves, this.random);
  }

  get page() {
    return this.tab.page;
  }

  /** A screen, and the board that it was opened on. In Solve it may have a draft too. */
  get place() {
    return this.tab.places.at(-1);
  }

  get game() {
    const key = this.place.view + this.place.board.text;
    if (!this.games.has(key)) this.games.set(key, { boards: [this.place.board], cards: [] });
    return this.games.get(key);
  }

  get board() {
    const { view, draft, board } = this.place;
    return view === "solve" ? (draft?.at(-1) ?? board) : this.game.boards.at(-1);
  }

  arrive(view, board) {
    const isOwn = view === "solve" && this.tab.draft?.at(-1).text === board.text;
    this.tab.places.push({ view, board, draft: isOwn ? this.tab.draft : undefined });
  }

  /** Any other draft than the tab's own is copied when it is changed. */
  get draft() {
    if (!this.place.draft || this.place.draft !== this.tab.draft)
      this.place.draft = this.tab.draft = [...(this.place.draft ?? [this.place.board])];
    return this.place.draft;
  }

  async openTab(page, view, board) {
    this.tab = { page, places: [] };
    this.tabs.push(this.tab);
    await page.goto(site.url + (view === "solve" ? "" : `?${view}`) + link(board.text));
    this.arrive(view, board);
  }

  async check() {
    const { board, page, place } = this;
    const [read, expected] = board.rules.states
      ? [lights, board.cells.join("")]
      : [tiles, String(board.cells)];
    await until(`the board ${expected}`, async () => String(await read(page)) === expected);
    if (place.view === "solve" || board.isSolved) return;
    if (place.view === "play" && this.game.cards.length === 0) return;
    const shown = await cards(page);
    assert.deepEqual(shown.slice(0, this.game.cards.length), this.game.cards);
    this.game.cards = shown;
  }

  /** Makes the moves of the first cards in the real game, and then tells the page. */
  async obey(count) {
    const { boards, cards } = this.game;
    for (const card of cards.splice(0, count)) boards.push(boards.at(-1).obey(card));
    if (count === 1 && this.place.view === "follow") await press(this.page, "Next");
    else
      await this.page
        .locator(".steps button")
        .nth(count - 1)
        .click();
  }

  async finish() {
    const promised = async () => Number(/\d+/.exec(await this.page.locator("h1").textContent()));
    const most = this.board.isSolved ? 0 : this.game.boards.length + (await promised());
    while (!this.board.isSolved) {
      await this.obey(this.game.cards.length);
      assert.ok(this.game.boards.length <= most, "it took more moves than were promised");
      await this.check();
    }
    await this.page.getByText("All done", { exact: true }).waitFor();
  }
}

/** Each step returns false if it is not possible just now. */
const IN_SOLVE = {
  async paste(player) {
    const board = player.newBoard();
    await pasteBoard(player.page, board.text);
    player.draft.push(board);
  },
  /** Makes a move in the real game, and taps in what it changed. */
  async enter(player) {
    const { board, page } = player;
    const gap = board.cells.indexOf(0);
    const isOneMove = (at) => board.rules.states || board.tap(at).cells[gap] === board.cells[at];
    const tapped = player.pick(board.taps.filter(isOneMove));
    const after = board.tap(tapped);
    if (!board.rules.states) {
      for (const at of [tapped, gap]) await cell(page, at).click();
      player.draft.push(after);
      return;
    }
    const cells = [...board.cells];
    for (const at of [...cells.keys()].filter((at) => cells[at] !== after.cells[at])) {
      await cell(page, at).click();
      cells[at] = after.cells[at];
      player.draft.push(new RealBoard(board.rules, [...cells]));
      if (player.random(12) === 0) await page.reload();
    }
  },
  async clearAndUndo(player) {
    if (player.board.isSolved) return false;
    await press(player.page, "Clear");
    player.draft.push(new RealBoard(player.board.rules));
    if (player.random(2)) await player.page.reload();
    await player.check();
    await press(player.page, "Undo");
    player.draft.pop();
  },
  async follow(player) {
    if (player.board.isSolved) return false;
    await press(player.page, "Follow");
    player.arrive("follow", player.board);
  },
  async play(player) {
    if (player.board.isSolved) return false;
    await press(player.page, "Play it");
    player.arrive("play", player.board);
  },
};

const IN_GAMES = {
  async obey(player) {
    if (player.game.cards.length === 0) return false;
    await player.obey(1 + player.random(player.game.cards.length));
  },
  async slip({ board, game, page, random }) {
    if (board.isSolved) return false;
    const tapped = board.taps[random(board.taps.length)];
    await cell(page, tapped).click();
    game.boards.push(board.tap(tapped));
    game.cards = [];
  },
  async undo({ board, game, page, place }) {
    if (place.view === "play" && board.isSolved) return false;
    if (game.boards.length > 1) game.boards.pop();
    else if (game.before) [game.boards, game.before] = [game.before, undefined];
    else return false;
    game.cards = [];
    await press(page, place.view === "play" ? "Undo" : "Back");
  },
  async restart({ game, page }) {
    if (game.boards.length === 1) return false;
    await page.keyboard.press("r");
    Object.assign(game, { before: game.boards, boards: game.boards.slice(0, 1), cards: [] });
  },
  async edit(player) {
    await player.page.keyboard.press("e");
    if (player.place.view === "play") player.game.before = undefined;
    player.arrive("solve", player.board);
  },
  async menu({ page }) {
    await page.getByRole("link", { name: "Play" }).click();
    await page.locator(".menu").waitFor();
    await page.goBack();
  },
};

const IN_FOLLOW = {
  finish: (player) => player.finish(),
  /** A slip needs the worker, which fails to load. */
  async lostWorker(player) {
    const { page } = player;
    await page.context().route("**/solver-*.js", (route) => route.abort());
    await page.reload();
    await player.check();
    await IN_GAMES.slip(player);
    await page.locator(".obstacle, .steps, .finish").waitFor();
    await page.context().unrouteAll();
    if (await page.locator(".obstacle").count()) await press(page, "Try again");
  },
};

const IN_PLAY = {
  async hint({ board, game, page }) {
    if (board.isSolved) return false;
    await press(page, "Hint");
    game.before = undefined;
    if (game.cards.length === 0) game.cards = await cards(page);
  },
};

const ANYWHERE = {
  reload: async ({ page }) => void (await page.reload()),
  async back({ tab }) {
    if (tab.places.length === 1) return false;
    await tab.page.goBack();
    tab.places.pop();
    const { view, board, draft } = tab.places.at(-1);
    if (view === "solve" && !draft && tab.draft?.at(-1).text === board.text)
      tab.places.at(-1).draft = tab.draft;
  },
  async otherTab(player) {
    const { page, place, board, tabs, tab } = player;
    const shared = place.view === "solve" ? board : place.board;
    if (tabs.length === 1) await player.openTab(await page.context().newPage(), place.view, shared);
    else player.tab = tabs.find((other) => other !== tab);
    await player.page.bringToFront();
  },
  async lostEngine({ page }) {
    await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
    await page.reload();
    await press(page, "Try again");
  },
};

const often = (steps, times) => Array(times).fill(Object.entries(steps)).flat();
const { paste, enter, follow } = IN_SOLVE;
const { obey, slip, undo, edit } = IN_GAMES;
const IN_BOTH = { ...IN_GAMES, ...ANYWHERE };
const CHOICES = {
  solve: [...often({ ...IN_SOLVE, ...ANYWHERE }, 1), ...often({ paste, enter, follow }, 2)],
  follow: [...often({ ...IN_BOTH, ...IN_FOLLOW }, 1), ...often({ obey, slip, undo, edit }, 2)],
  play: [...often({ ...IN_BOTH, ...IN_PLAY }, 1), ...often({ ...IN_PLAY, obey, edit }, 2)],
};

for (const seed of SEEDS) {
  test(`nothing entered is lost, and the cards solve the real board: seed ${seed}`, async (t) => {
    const player = new Player(seed);
    const first = await visit(t, "?play", { reducedMotion: "reduce" });
    await player.openTab(first, "solve", player.newBoard());
    try {
      await player.check();
      while (player.log.length < STEPS) {
        const [name, step] = player.pick(CHOICES[player.place.view]);
        player.log.push(`${player.place.view} ${name}`);
        if ((await step(player)) === false) player.log.pop();
        else await player.check();
      }
      // Every board that was ever followed or played is still where it was left, and can be solved.
      for (const [key, { boards }] of player.games) {
        const view = key.startsWith("play") ? "play" : "follow";
        player.log.push(`return to ${key}`);
        await player.openTab(first, view, boards[0]);
        await player.check();
        if (view === "follow") await player.finish();
      }
    } catch (error) {
      t.diagnostic(`the steps: ${player.log.join(", ")}`);
      throw error;
    }
  });
}
