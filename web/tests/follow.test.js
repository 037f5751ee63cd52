import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cards,
  cell,
  DESKTOP,
  heading,
  link,
  press,
  site,
  tile,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";

const walk = (board) => `?follow${link(board)}`;
const EIGHT = "8 6 7/2 5 4/3 0 1";
/** A 5x5 board whose plan gets better for seconds. */
const HARD = "?follow#tw1yilDAZJZUfB47TAymQdg";

const movesLeft = async (page) => Number(/\d+/.exec(await page.locator("h1").textContent()));

function fewerThan(page, moves) {
  const isFewer = (moves) => Number(/\d+/.exec(document.querySelector("h1").textContent)) < moves;
  return page.waitForFunction(isFewer, moves);
}

/** Makes the solver's first word on each board a roundabout plan, and holds back the rest. */
function slowSolver() {
  const Real = Worker;
  const held = [];
  window.release = () => {
    for (const deliver of held.splice(0)) deliver();
  };
  window.Worker = class extends Real {
    postMessage(message) {
      if (!message.verb) return super.postMessage(message);
      const plan = window.ROUNDABOUT;
      const update = { status: "solved", plan, length: plan?.moves.length, optimal: false };
      window.ROUNDABOUT = undefined;
      if (plan) setTimeout(() => this.onmessage({ data: { news: { update } } }));
      held.push(() => super.postMessage(message));
    }
  };
}

test("cards stay as the plan beyond them improves, and a reload shows the same", async (t) => {
  // The boards of this size form a ring, and this plan goes the long way round.
  const prepare = async (page) => {
    await page.addInitScript(slowSolver);
    await page.addInitScript(() => {
      const moves = [1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2];
      if (localStorage.length === 0) window.ROUNDABOUT = { moves, lower_bound: 1 };
    });
  };
  const page = await visit(t, walk("1 2/0 3"), { prepare });
  await heading(page, "At most 11 moves left");
  const shown = await cards(page);
  await page.waitForFunction(() => {
    window.release();
    return document.querySelector("h1").textContent === "At most 9 moves left";
  });
  assert.deepEqual(await cards(page), shown);
  await page.reload();
  await heading(page, "At most 9 moves left");
  assert.deepEqual(await cards(page), shown);
});

test("the plan of a hard board goes on improving after a tap on a card", async (t) => {
  const page = await visit(t, HARD);
  const [, ...rest] = await cards(page);
  const before = await movesLeft(page);
  await page.locator(".steps button").first().tap();
  const shown = await cards(page);
  assert.deepEqual(shown.slice(0, 3), rest);
  await press(page, "Search longer");
  await fewerThan(page, before - 1);
  await press(page, "Stop");
  assert.deepEqual(await cards(page), shown);
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
});

test("each board resumes: after Back, and beside another in a second tab", async (t) => {
  const page = await visit(t, link(EIGHT));
  await heading(page, "31 moves");
  await press(page, "Follow");
  await cards(page);
  await typeKeys(page, ..."n".repeat(20));
  const [board, shown] = [await tiles(page), await cards(page)];
  await page.goBack();
  const other = await page.context().newPage();
  await other.goto(site.url + walk("110/101/011"));
  await cards(other);
  await press(other, "Next");
  await press(page, "Follow");
  await heading(page, "11 moves left");
  assert.deepEqual([await tiles(page), await cards(page)], [board, shown]);
  await other.reload();
  await heading(other, "1 press left");
  await other.getByRole("link", { name: "Play" }).click();
  await other.getByRole("button", { name: "Eight Following · 20 moves" }).click();
  assert.deepEqual(await cards(other), shown);
});

test("a slip gets a shortest plan, and Back brings back the cards", async (t) => {
  const page = await visit(t, walk("1 2 3/4 0 6/7 5 8"));
  const shown = await cards(page);
  await tile(page, 2).tap();
  await heading(page, "3 moves left");
  await press(page, "Back");
  assert.deepEqual(await cards(page), shown);
});

test("a finished walk can step back or start again, and that can be undone", async (t) => {
  const page = await visit(t, walk("1 2 3/4 0 6/7 5 8"));
  await press(page, "Tile 8 left");
  await page.reload();
  await heading(page, "Solved");
  await press(page, "Start again");
  await heading(page, "2 moves left");
  await page.reload();
  await press(page, "Back");
  await heading(page, "Solved");
  await press(page, "Back");
  assert.deepEqual(await cards(page), ["Tile 8 left"]);
});

test("Space means Next after any click, and Help lists the keys", async (t) => {
  const page = await visit(t, walk(EIGHT), DESKTOP);
  await cards(page);
  await page.locator(".steps button").nth(2).click();
  await typeKeys(page, "Space");
  await heading(page, "27 moves left");
  await press(page, "Back");
  await typeKeys(page, "Space");
  await press(page, "Help");
  const keys = await page.locator("h3:text-is('Following') + dl dt").allTextContents();
  assert.deepEqual(keys.join(", ").split(", ").sort(), ["Space", "b", "e", "n", "r", "u"]);
  await typeKeys(page, "Escape", "Space");
  await heading(page, "26 moves left");
});

test("a drag across the board is no move", async (t) => {
  const page = await visit(t, walk(EIGHT), DESKTOP);
  await cards(page);
  await cell(page, 4).dragTo(cell(page, 7), { steps: 3 });
  assert.deepEqual(await tiles(page), [8, 6, 7, 2, 5, 4, 3, 0, 1]);
});

test("on small screens the cards are whole, and in view with the next move and Next", async (t) => {
  const lights = Array.from({ length: 15 }, () => Array(15).fill(0));
  const cross = [0, 0, -1, 0, 1, 0];
  for (const [row, column] of [11, 12, 13].flatMap((at) => [10, 12].map((to) => [at, to])))
    for (let arm = 0; arm < 5; arm++) lights[row + cross[arm]][column + cross[arm + 1]] ^= 1;
  const page = await visit(t, walk({ board: lights }));
  await cards(page);
  for (const [width, height] of [
    [320, 454],
    [320, 568],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => {
      const holds = (outer, inner) =>
        ["top", "left"].every((side) => inner[side] >= outer[side] - 0.5) &&
        ["bottom", "right"].every((side) => inner[side] <= outer[side] + 0.5);
      const box = (selector) => document.querySelector(selector).getBoundingClientRect();
      const view = new DOMRect(0, 0, innerWidth, innerHeight);
      const isWhole = (card) =>
        holds(card.getBoundingClientRect(), card.firstChild.getBoundingClientRect());
      return (
        document.documentElement.scrollHeight <= innerHeight &&
        [".steps", ".primary", ".scroller"].every((selector) => holds(view, box(selector))) &&
        holds(box(".scroller"), box(".ring.next")) &&
        [...document.querySelectorAll(".step")].every(isWhole)
      );
    });
  }
});

test("Solve says that a board is under way, and a tap on a ring leads to Follow", async (t) => {
  const page = await visit(t, link("110/101/011"));
  await heading(page, "2 presses");
  await cell(page, 0).tap();
  await press(page, "Tick it off in Follow");
  await heading(page, "2 presses left");
  await press(page, "Next");
  await page.getByRole("link", { name: "Solve" }).click();
  await page.goto(site.url + link("110/101/011"));
  await heading(page, "1 press done");
  assert.equal(await page.locator(".ring").count(), 0);
  await press(page, "Solve it from the start");
  await heading(page, "2 presses");
});
