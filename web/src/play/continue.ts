/** The list of games and walks that are under way. */

import { thumbnail } from "../board/view.js";
import type { Board, Game } from "../engine.js";
import { title } from "../puzzles.js";
import { go } from "../route.js";
import { button } from "../ui/controls.js";
import { type Child, fill, group, h } from "../ui/dom.js";
import { clock, levelName, moveCount } from "../words.js";
import { canUndoRestart, forgetGame, isUnderWay, kindOf, loadGame, openGames } from "./saves.js";

const PAGE = 6;
/** A larger board is a blur at this size, and slow to draw. */
const MOST_PICTURED_CELLS = 144;

export function gameCard(shown: Board, name: string, note: Child[], open: () => void): HTMLElement {
  const words = h(
    "span",
    { class: "words" },
    h("b", {}, name),
    " ",
    h("span", { class: "faint" }, ...note),
  );
  const picture = shown.cells.length <= MOST_PICTURED_CELLS && thumbnail(shown);
  const card = h("button", { type: "button", class: "card game" }, picture, words);
  card.onclick = open;
  return card;
}

/** A forgotten game keeps its row, so that a second click meets no other game. */
function row(key: string, game: Game, isDaily: (start: Board) => boolean): HTMLElement {
  const [start, kind, { moves, milliseconds, level }] = [game.start(), kindOf(key), game.status()];
  const sort = (kind === "follow" && "Following") || (isDaily(start) && "Daily");
  const note = [
    sort || (level && levelName(level)),
    moveCount(start, moves),
    kind === "play" && clock(milliseconds),
  ];
  const words = [note.filter(Boolean).join(" · ")];
  const card = gameCard(game.board(), title(start), words, () => go(kind, start));
  const drop = (): void => {
    const restore = forgetGame(key);
    const undo = (): void => {
      restore();
      fill(item, card, dropper);
    };
    item.style.minHeight = `${item.offsetHeight}px`;
    fill(item, group("forgotten", button("Undo", undo), `${title(start)} is forgotten.`));
  };
  const dropper = button(`Forget this game of ${title(start)}`, drop, {
    icon: "close",
    kind: "bare",
  });
  const item = h("li", {}, card, dropper);
  return item;
}

export function continueList(isDaily: (start: Board) => boolean): HTMLElement {
  const [keys, list] = [openGames(), h("ul")];
  const extend = (): void => {
    for (const end = list.children.length + PAGE; keys[0] && list.children.length < end; ) {
      const key = keys.shift() as string;
      const game = loadGame(key);
      if (game && (isUnderWay(game) || canUndoRestart(key))) list.append(row(key, game, isDaily));
      game?.free();
    }
    if (keys.length === 0 && document.activeElement === more)
      list.querySelector<HTMLElement>("li:last-child button")?.focus();
    more.hidden = keys.length === 0;
  };
  const more = button("Show more", extend, { kind: "quiet" });
  extend();
  const attributes = { class: "under-way", hidden: list.children.length === 0 };
  return h("section", attributes, h("h2", {}, "Continue"), list, more);
}
