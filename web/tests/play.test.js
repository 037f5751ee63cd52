import assert from "node:assert/strict";
import { test } from "node:test";
import { init, read } from "../engine/dist/index.js";
import { tilewise } from "./command.js";
import {
  cards,
  cell,
  cellsThatSay,
  figure,
  heading,
  lights,
  link,
  notice,
  press,
  site,
  tile,
  tiles,
  typeKeys,
  visit,
} from "./harness.js";

const game = (board) => `?play${link(board)}`;
const TWO_MOVES = game("1 2 3/4 0 6/7 5 8");
const TWO_PRESSES = game("110/101/011");

async function swipe(page, from, across, down) {
  const { x, y, width, height } = await from.boundingBox();
  const touch = await page.context().newCDPSession(page);
  const at = (share) => [{ x: x + width / 2 + across * share, y: y + height / 2 + down * share }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.5, 1])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a flip game is won by taps, scored, and recorded", async (t) => {
  const page = await visit(t, TWO_PRESSES);
  await figure(page, "Par", 2);
  for (const index of [0, 8]) await cell(page, index).tap();
  await heading(page, "Solved in par: perfect");
  await page.getByRole("img", { name: "3 of 3 stars" }).waitFor();
  await page.getByText("A new record").waitFor();
  await page.reload();
  await page.getByText("1 win · fewest 2 presses").waitFor();
});

test("a flip game is won by keys", async (t) => {
  const page = await visit(t, TWO_PRESSES);
  await typeKeys(page, "ArrowUp", "Space", "j", "j", "ArrowRight", "l", "Enter");
  await heading(page, "Solved in par: perfect");
});

test("a slide game is won by keys, and shows where moves were lost", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await figure(page, "Par", 2);
  await typeKeys(page, "ArrowDown", "u");
  await figure(page, "Moves", 0);
  await typeKeys(page, "y", "k", "a", "ArrowDown", "ArrowRight");
  await heading(page, "Solved, 2 over par");
  await page.getByText("Move 1, tile 2").waitFor();
});

test("a tap or a swipe slides a whole run, smoothly unless motion is reduced", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { animate } = Element.prototype;
      window.glides = 0;
      Element.prototype.animate = function (...args) {
        window.glides += 1;
        return animate.apply(this, args);
      };
    });
  const page = await visit(t, game("1 2 3/0 4 5/7 8 6"), { prepare });
  await tile(page, 5).tap();
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 0, 7, 8, 6]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await swipe(page, cell(page, 3), 60, 0);
  await figure(page, "Moves", 4);
  await swipe(page, cell(page, 1), -60, 0);
  await figure(page, "Moves", 5);
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 0, 5, 7, 8, 6]);
  assert.equal(await page.evaluate(() => window.glides), 2);
});

test("hints and the guide win through a slip, and set no record", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await press(page, "Hint");
  await page.getByText("Tile 5 up. 2 moves left.").waitFor();
  assert.deepEqual(await cellsThatSay(page, "goes up next"), [7]);
  await tile(page, 4).tap();
  await press(page, "Guide");
  await page.getByText("Tile 4 left. 3 moves left.").waitFor();
  await press(page, "Tile 8 left");
  await page.getByText(/^With \d hints\.$/).waitFor();
});

test("a win by the guide, or a second win, is not perfect and counts once", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await press(page, "Guide");
  await press(page, "Tile 8 left");
  await heading(page, "Solved in par");
  await page.getByRole("img", { name: "1 of 3 stars" }).waitFor();
  await press(page, "Again");
  await typeKeys(page, "g", "y", "y");
  await page.getByText("You had won this board before.").waitFor();
  await page.getByText("1 win", { exact: true }).waitFor();
});

test("the menu forgets no hint, clock, difficulty or win", async (t) => {
  const page = await visit(t, "?play");
  const throughMenu = async () => {
    await page.getByRole("link", { name: "Play" }).click();
    await heading(page, "New game");
    await page.goBack();
  };
  await page.getByText("Exact par or seed").click();
  await page.getByLabel("Exact par").fill("1");
  await press(page, "Start");
  await press(page, "Hint");
  const hint = await cards(page);
  await throughMenu();
  await page.getByText("Par 1", { exact: true }).waitFor();
  assert.deepEqual(await cards(page), hint);
  await typeKeys(page, "Space");
  await throughMenu();
  await page.getByText("With 1 hint.", { exact: true }).waitFor();
});

test("the record for an exact par is shown, and a huge par gets plain words", async (t) => {
  const page = await visit(t, "?play");
  await page.getByLabel("Puzzle").selectOption("eight");
  await page.getByText("Exact par or seed").click();
  await page.getByLabel("Exact par").fill("9".repeat(30));
  await press(page, "Start");
  await notice(page, "no board is that many moves from its goal");
  await page.getByLabel("Exact par").fill("1");
  await press(page, "Start");
  await figure(page, "Par", 1);
  await cell(page, 8).tap();
  await page.getByText("1 win · fewest 1 move").waitFor();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByText("Exact par or seed").click();
  await page.getByLabel("Exact par").fill("1");
  await page.getByText("Your best: 1 win · fewest 1 move").waitFor();
});

test("a double click forgets one game, and Undo brings it back", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await tile(page, 2).tap();
  await page.goto(site.url + TWO_PRESSES);
  await cell(page, 4).tap();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("button", { name: "Forget this game of Lights" }).dblclick();
  assert.equal(await page.locator(".under-way .game").count(), 1);
  await press(page, "Undo");
  await page.reload();
  await page.locator(".under-way .game").nth(1).waitFor();
});

test("Undo takes back a restart", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await typeKeys(page, "ArrowDown", "ArrowLeft", "r");
  await figure(page, "Moves", 0);
  await press(page, "Undo");
  await figure(page, "Moves", 2);
});

test("a replay stops the clock, and keeps its buttons", async (t) => {
  const prepare = (page) => page.clock.install();
  const page = await visit(t, game("8 6 7/2 5 4/3 0 1"), { prepare });
  await figure(page, "Par", 31);
  await typeKeys(page, "ArrowDown", "s");
  const pause = await page.getByRole("button", { name: "Pause" }).elementHandle();
  const time = () => page.locator(".figures dd").last().textContent();
  const before = await time();
  await page.clock.runFor(5000);
  await pause.click();
  await page.getByRole("button", { name: "Resume" }).waitFor();
  assert.equal(await time(), before);
  await press(page, "Close");
  await page.clock.runFor(5000);
  assert.notEqual(await time(), before);
});

test("the menu shows a daily under way, and moves on at midnight", async (t) => {
  const prepare = (page) => page.clock.install({ time: new Date(2031, 1, 3, 23) });
  const page = await visit(t, "?play", { prepare });
  await page.locator(".daily").getByRole("button", { name: "Lights Out" }).click();
  await cell(page, 0).tap();
  await page.goBack();
  await page.getByRole("button", { name: "Lights Out 1 press so far" }).waitFor();
  await page.getByRole("button", { name: /^Lights Out Daily · 1 press/ }).waitFor();
  await page.clock.fastForward("02:00:00");
  await page.getByText("February 4").waitFor();
  await page.getByRole("button", { name: "Lights Out Not solved yet" }).waitFor();
});

test("a new board does not wait for the search for par", async (t) => {
  // This search never ends by itself.
  const prepare = (page) =>
    page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.verb === "plan") message.args[1] = { optimal: true };
        postMessage.call(this, message);
      };
    });
  const page = await visit(t, "?play#tw1yilDAZJZUfB47TAymQdg", { prepare });
  await figure(page, "Par", "≤ \\d+");
  const before = page.url();
  await typeKeys(page, "n");
  await page.waitForURL((url) => url.href !== before);
});

test("a notice covers nothing of the screen", async (t) => {
  const page = await visit(t, TWO_MOVES, { viewport: { width: 320, height: 568 } });
  await page.evaluate(() => localStorage.setItem("tilewise:profile", "{"));
  await typeKeys(page, "a");
  await notice(page, "Arrow keys move");
  const { y } = await page.locator("main").boundingBox();
  const notices = await page.locator(".notice").all();
  assert.equal(notices.length, 2);
  for (const box of await Promise.all(notices.map((it) => it.boundingBox())))
    assert.ok(box.y + box.height <= y);
});

test("the solution can be watched, paused and stepped, and leaves the game alone", async (t) => {
  const page = await visit(t, TWO_MOVES);
  await figure(page, "Par", 2);
  await press(page, "More");
  await press(page, "Watch solution");
  await heading(page, "Solution: 2 of 2");
  await press(page, "Back");
  await heading(page, "Solution: 1 of 2");
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 6, 7, 0, 8]);
  await press(page, "Close");
  assert.deepEqual(await tiles(page), [1, 2, 3, 4, 0, 6, 7, 5, 8]);
});

test("a seed, and the day, give the same boards as on the command line", async (t) => {
  const prepare = (page) => page.clock.setFixedTime(new Date(2031, 1, 3, 12));
  const page = await visit(t, "?play", { prepare });
  await page.locator(".daily").getByRole("button", { name: "Fifteen" }).click();
  assert.deepEqual(
    await tiles(page),
    tilewise("new", "fifteen", "--seed", 20310203)[0].board.flat(),
  );

  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "Easy");
  await page.getByText("Exact par or seed").click();
  await page.getByLabel("Seed").fill("18446744073709551615");
  await press(page, "Start");
  await heading(page, "Lights Out");
  const [made] = tilewise(
    "new",
    "lights-out",
    "--difficulty",
    "easy",
    "--seed",
    "18446744073709551615",
  );
  assert.equal(await lights(page), made.board.join(""));
});

test("a reload resumes, and games in two tabs are both kept", async (t) => {
  const page = await visit(t, TWO_MOVES);
  const other = await page.context().newPage();
  await other.goto(site.url + TWO_PRESSES);
  await tile(page, 2).tap();
  await cell(other, 4).tap();
  await page.reload();
  await figure(page, "Moves", 1);
  assert.deepEqual(await tiles(page), [1, 0, 3, 4, 2, 6, 7, 5, 8]);
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("button", { name: /^Eight 1 move/ }).waitFor();
  await page.getByRole("button", { name: /^Lights 3×3 1 press/ }).click();
  await press(other, "Undo");
  await figure(page, "Moves", 0);
});

test("a damaged or newer save is set aside, not overwritten", async (t) => {
  const page = await visit(t, "?play");
  const saves = { "tilewise:game:x": '{"version":1,"sta', "tilewise:profile": '{"version":99}' };
  await page.evaluate((saves) => Object.assign(localStorage, saves) && null, saves);
  await page.reload();
  await notice(page, "newer release");
  await notice(page, "damaged");
  await page.goto(site.url + TWO_PRESSES);
  for (const index of [0, 8]) await cell(page, index).tap();
  const kept = await page.evaluate(() => Object.values(localStorage));
  for (const save of Object.values(saves)) assert.ok(kept.includes(save));
});

const BAD_STORAGE = {
  blocked: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};
for (const [name, script] of Object.entries(BAD_STORAGE)) {
  test(`${name} storage does not stop the game`, async (t) => {
    const page = await visit(t, TWO_MOVES, { prepare: (page) => page.addInitScript(script) });
    await tile(page, 5).tap();
    await notice(page, "games are not saved");
    await tile(page, 8).tap();
    await heading(page, "Solved in par: perfect");
  });
}

test("when storage is full, finished games make room for those under way", async (t) => {
  const page = await visit(t, TWO_PRESSES);
  await cell(page, 4).tap();
  await page.goto(site.url + game("8 6 7/2 5 4/3 0 1"));
  await figure(page, "Par", 31);
  await page.evaluate(BAD_STORAGE.full);
  await page.goto(site.url + TWO_MOVES);
  await tile(page, 2).tap();
  await page.goto(`${site.url}?play`);
  await page.getByRole("button", { name: /^Eight 1 move/ }).waitFor();
  await page.getByRole("button", { name: /^Lights 3×3 1 press/ }).waitFor();
});

test("tiles wear the player's picture, with or without numbers", async (t) => {
  const page = await visit(t, TWO_MOVES);
  const buffer = await page.screenshot();
  await press(page, "More");
  await press(page, "Picture tiles");
  await page
    .getByLabel("Image")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await page.getByText("not an image").waitFor();
  await page.getByLabel("Image").setInputFiles({ name: "b.png", mimeType: "image/png", buffer });
  await press(page, "Remove the picture");
  // A browser reports no change if the field still holds the same file.
  assert.equal(await page.getByLabel("Image").inputValue(), "");
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await page.getByLabel("Show numbers").uncheck();
  await page.reload();
  const image = await tile(page, 1)
    .locator(".face")
    .evaluate((face) => getComputedStyle(face).backgroundImage);
  assert.match(image, /blob:/);
  assert.equal(await tile(page, 1).locator("b").isVisible(), false);
});

test("a look at the solution through Edit is help", async (t) => {
  const page = await visit(t, `?play${link("110/101/011")}`);
  await figure(page, "Par", 2);
  await page.keyboard.press("e");
  await heading(page, "2 presses");
  await page.goBack();
  for (const index of [0, 8]) await cell(page, index).tap();
  await page.getByText("With 1 hint.").waitFor();
});

test("a win joins the history, with its pace and its averages", async (t) => {
  const board = "1 2 3/4 0 6/7 5 8";
  await init();
  const { id } = read(board);
  const history = [1, 2, 3, 4].map((minutes) => [minutes * 60_000 + 129, 30, 0]);
  const scores = { [id]: { wins: 10, moves: 30, milliseconds: 60_129, history } };
  const page = await visit(t, game(board));
  await page.evaluate(
    (profile) => localStorage.setItem("tilewise:profile", profile),
    JSON.stringify({ version: 1, arrows_move_gap: false, scores }),
  );
  await tile(page, 5).tap();
  await figure(page, "Time", "0:01");
  await tile(page, 8).tap();
  // This win is the best of the five, and four minutes the worst.
  await page.getByText("moves a second · Ao5 2:00.12").waitFor();
  const saved = JSON.parse(await page.evaluate(() => localStorage.getItem("tilewise:profile")));
  const hundredths = Math.floor(saved.scores[id].history[4][0] / 10);
  const time = `0:${(hundredths / 100).toFixed(2).padStart(5, "0")}`;
  await figure(page, "Time", time);
  await page.reload();
  await press(page, "Times");
  const row = (name) => page.getByRole("row", { name }).locator("td").allTextContents();
  assert.deepEqual(await row(/^11 /), [time, "2:00.12", "", "2", (200 / hundredths).toFixed(2)]);
  assert.deepEqual(await row(/^Best/), [time, "2:00.12", "", "2", ""]);
  assert.deepEqual(await row(/^10 /), ["4:00.12", "", "", "30", "0.12"]);
});
