import { ask } from "../background.js";
import { type Board, Game, type Series } from "../engine.js";
import { go } from "../route.js";
import { button } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { causeOf } from "../words.js";
import { gameKey, loadGame, saveGame } from "./saves.js";

const SECONDS = 20;
const PATIENCE_MS = 400;

/** Makes a board under the rules of `like`, and opens its game. */
export async function deal(like: Board, series: Series, signal: AbortSignal): Promise<void> {
  const dealing = new AbortController();
  const cancel = (): void => dealing.abort();
  signal.addEventListener("abort", cancel);
  let notice: HTMLElement | undefined;
  const patience = setTimeout(() => {
    notice = notify("Making a board…", button("Stop", cancel));
  }, PATIENCE_MS);
  try {
    const [board] =
      (await ask("new", [like, { ...series, time_limit: SECONDS }], dealing.signal)) ?? [];
    if (!board) return;
    const saved = loadGame(gameKey(board));
    if (!saved || saved.status().won) saveGame(gameKey(board), Game.begin(board, series.level));
    go("play", board);
  } catch (error) {
    notify(`No board was made: ${causeOf(error)}.`);
  } finally {
    clearTimeout(patience);
    notice?.remove();
  }
}
