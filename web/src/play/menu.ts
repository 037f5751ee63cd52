/** The menu: today's boards, a new game, and the games under way. */

import { type Best, type Board, type Level, new as make, read, template } from "../engine.js";
import { Picker } from "../picker.js";
import { aim, title } from "../puzzles.js";
import { go } from "../route.js";
import { keep, recall, restore } from "../storage.js";
import { button, choice } from "../ui/controls.js";
import { type Child, faint, fill, group, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { levelName, moveCount } from "../words.js";
import { continueList, gameCard } from "./continue.js";
import { deal } from "./deal.js";
import { records } from "./result.js";
import { isUnderWay, keyOf, loadGame, loadProfile } from "./saves.js";
import { showTimes } from "./times.js";

const DAILY = ["lights-out", "fifteen"];
const LEVELS = ["easy", "medium", "hard"] as const;
const MINUTE_MS = 60_000;

/** The seed is the local date, such as 20270131. */
function seedOf(day: Date): number {
  return day.getFullYear() * 10_000 + (day.getMonth() + 1) * 100 + day.getDate();
}

function dailyCard(start: Board): HTMLElement {
  const game = loadGame(keyOf("play", start));
  const isSolved = game?.status().won || loadProfile().best(start);
  const isBegun = game && !isSolved && isUnderWay(game);
  let note: Child[] = isSolved ? [icon("check"), "Solved"] : ["Not solved yet"];
  if (isBegun) note = [`${moveCount(start, game.status().moves)} so far`];
  return gameCard(isBegun ? game.board() : start, title(start), note, () => go("play", start));
}

/** Today's boards, and the games under way. */
function games(today: Date): [HTMLElement, HTMLElement] {
  const boards = DAILY.flatMap((puzzle) => make(puzzle, { seed: seedOf(today) }));
  const date = today.toLocaleDateString("en", { weekday: "short", month: "long", day: "numeric" });
  const heading = h("h2", {}, "Daily puzzles ", h("span", { class: "faint" }, date));
  return [
    h("section", { class: "daily" }, heading, group("cards", ...boards.map(dailyCard))),
    continueList((start) => boards.some(({ id }) => id === start.id)),
  ];
}

function newGame(signal: AbortSignal): HTMLElement {
  let like = restore("puzzle", read) ?? template({ puzzle: "lights-out" });
  let named: (typeof LEVELS)[number] =
    LEVELS.find((level) => level === recall("level")) ?? "medium";
  const [levels, note] = [h("div"), faint()];
  const times = button("Your times", () => showTimes(like, level()), { icon: "star" });
  const number = (label: string, placeholder: string): [HTMLElement, HTMLInputElement] => {
    const input = h("input", {
      inputmode: "numeric",
      pattern: "\\s*\\d+\\s*",
      title: "A whole number",
      placeholder,
    });
    return [h("label", { class: "field" }, h("span", {}, label), input), input];
  };
  const [[lengthField, length], [seedField, seed]] = [
    number("Exact par", "any"),
    number("Seed", "random"),
  ];
  const exact = h(
    "details",
    {},
    h("summary", {}, "Exact par or seed"),
    group("stack", lengthField, seedField),
  );

  const picker = new Picker(like, (board) => {
    like = board;
    keep("puzzle", like.id);
    draw();
  });
  const draw = (): void => {
    const choose = (level: typeof named): void => {
      named = level;
      keep("level", level);
      draw();
    };
    picker.show(like);
    fill(
      levels,
      choice(
        "Difficulty",
        LEVELS.map((level) => [level, levelName(level)]),
        named,
        choose,
      ),
    );
    drawBest();
  };
  const level = (): Level => (length.value.trim() ? { length: Number(length.value) } : named);
  const drawBest = (): void => {
    let best: Best | null = null;
    try {
      best = loadProfile().best(like, level());
    } catch {
      // What is typed is no par, which Start will say.
    }
    note.textContent = best ? `Your best: ${records(like, best)}` : aim(like);
    times.hidden = !best;
  };
  length.oninput = drawBest;
  const start = (): void => {
    exact.open ||= !length.validity.valid || !seed.validity.valid;
    if (!length.reportValidity() || !seed.reportValidity()) return;
    void deal(like, { level: level(), seed: seed.value.trim() || undefined }, signal);
  };
  draw();
  const starter = button("Start", start, { icon: "play", kind: "primary" });
  return h(
    "section",
    { class: "fresh" },
    h("h2", {}, "New game"),
    group("card stack", picker.element, levels, note, starter, times, exact),
  );
}

export function menuScreen(signal: AbortSignal): HTMLElement {
  let day = new Date();
  let [daily, underWay] = games(day);
  const redraw = (): void => {
    const old = [daily, underWay] as const;
    day = new Date();
    [daily, underWay] = games(day);
    old[0].replaceWith(daily);
    old[1].replaceWith(underWay);
  };
  // Other tabs play on, and the day ends, while the menu stays open.
  let isStale = false;
  const refresh = (): void => {
    if (!document.hidden && (isStale || seedOf(new Date()) !== seedOf(day))) redraw();
    isStale &&= document.hidden;
  };
  const noteChange = (): void => {
    isStale = true;
  };
  const timer = setInterval(refresh, MINUTE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("storage", noteChange, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
  return group("menu", h("h1", { class: "unseen" }, "Play"), daily, newGame(signal), underWay);
}
