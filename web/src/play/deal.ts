import { ask } from "../background.js";
import { type Board, Game, type Series } from "../engine.js";
import { go } from "../route.js";
import { button } from "../ui/controls.js";
import { notify, signpost } from "../ui/notices.js";
import { causeOf } from "../words.js";
import { keyOf, loadGame, saveGame } from "./saves.js";

const SECONDS = 20;
const PATIENCE_MS = 400;

let dealing = new AbortController();
let fault: HTMLElement | undefined;

/** Makes a board under the rules of `like`, and opens its game. */
export async function deal(like: Board, series: Series, signal: AbortSignal): Promise<void> {
  dealing.abort();
  fault?.remove();
  const ours = new AbortController();
  dealing = ours;
  const cancel = (): void => ours.abort();
  signal.addEventListener("abort", cancel);
  let notice: HTMLElement | undefined;
  const patience = setTimeout(() => {
    notice = signpost("Making a board…", button("Stop", cancel));
  }, PATIENCE_MS);
  try {
    const [board] =
      (await ask("new", [like, { ...series, time_limit: SECONDS }], ours.signal)) ?? [];
    if (!board) return;
    // A board that comes up again keeps its past, and so sets no second record.
    const key = keyOf("play", board);
    const game = loadGame(key) ?? Game.begin(board, series.level);
    if (game.status().won) game.restart();
    saveGame(key, game, Date.now());
    game.free();
    go("play", board);
  } catch (error) {
    fault = notify(`No board was made: ${causeOf(error)}.`);
    signal.addEventListener("abort", () => fault?.remove());
  } finally {
    clearTimeout(patience);
    notice?.remove();
  }
}
