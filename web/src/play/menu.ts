/** The menu: today's boards, a new game, and the games under way. */

import { thumbnail } from "../board/view.js";
import { type Board, type Game, type Level, new as make, read, template } from "../engine.js";
import { Picker } from "../picker.js";
import { aim, title } from "../puzzles.js";
import { go } from "../route.js";
import { keep, recall, restore } from "../storage.js";
import { button, choice } from "../ui/controls.js";
import { type Child, faint, fill, group, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { clock, levelName, moveCount } from "../words.js";
import { deal } from "./deal.js";
import { records } from "./result.js";
import { forgetGame, gameKey, gamesInProgress, loadProfile } from "./saves.js";

const DAILY = ["lights-out", "fifteen"];
const LEVELS = ["easy", "medium", "hard"] as const;

function gameCard(shown: Board, start: Board, note: Child[]): HTMLElement {
  const words = h(
    "span",
    { class: "words" },
    h("b", {}, title(start)),
    " ",
    h("span", { class: "faint" }, ...note),
  );
  const card = h("button", { type: "button", class: "card game" }, thumbnail(shown), words);
  card.onclick = (): void => go("play", start);
  return card;
}

/** The seed is the local date, such as 20270131. */
function daily(): HTMLElement {
  const [today, profile] = [new Date(), loadProfile()];
  const seed = today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
  const cards = DAILY.flatMap((puzzle) => make(puzzle, { seed })).map((board) =>
    gameCard(board, board, profile.best(board) ? [icon("check"), "Solved"] : ["Not solved yet"]),
  );
  const date = today.toLocaleDateString("en", { weekday: "long", month: "long", day: "numeric" });
  const heading = h("h2", {}, "Daily puzzles ", h("span", { class: "faint" }, date));
  return h("section", { class: "daily" }, heading, group("cards", ...cards));
}

function underWay(): HTMLElement {
  const section = h("section", { class: "under-way" });
  const row = (game: Game): HTMLElement => {
    const [start, { moves, milliseconds, level }] = [game.start(), game.status()];
    const note = [level && levelName(level), moveCount(start, moves), clock(milliseconds)]
      .filter(Boolean)
      .join(" · ");
    const drop = (): void => {
      forgetGame(gameKey(start));
      draw();
    };
    return h(
      "li",
      {},
      gameCard(game.board(), start, [note]),
      button(`Forget this game of ${title(start)}`, drop, { icon: "close", kind: "bare" }),
    );
  };
  const draw = (): void => {
    const games = gamesInProgress();
    fill(section, h("h2", {}, "Continue"), h("ul", {}, ...games.map(row)));
    section.hidden = games.length === 0;
  };
  draw();
  return section;
}

function newGame(signal: AbortSignal): HTMLElement {
  let like = restore("puzzle", read) ?? template({ puzzle: "lights-out" });
  let named: (typeof LEVELS)[number] =
    LEVELS.find((level) => level === recall("level")) ?? "medium";
  const [levels, note] = [h("div"), faint()];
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
    const best = loadProfile().best(like, named);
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
    note.textContent = best ? `Your best: ${records(like, best)}` : aim(like);
  };
  const start = (): void => {
    exact.open ||= !length.validity.valid || !seed.validity.valid;
    if (!length.reportValidity() || !seed.reportValidity()) return;
    const level: Level = length.value ? { length: Number(length.value) } : named;
    void deal(like, { level, seed: seed.value.trim() || undefined }, signal);
  };
  draw();
  const starter = button("Start", start, { icon: "play", kind: "primary" });
  return h(
    "section",
    { class: "fresh" },
    h("h2", {}, "New game"),
    group("card stack", picker.element, levels, note, exact, starter),
  );
}

export function menuScreen(signal: AbortSignal): HTMLElement {
  return group("menu", h("h1", { class: "unseen" }, "Play"), daily(), newGame(signal), underWay());
}
