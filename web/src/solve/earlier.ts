/** The boards that were entered in other tabs and on earlier visits. */

import { thumbnail } from "../board/view.js";
import { read } from "../engine.js";
import { title } from "../puzzles.js";
import { sheet } from "../ui/controls.js";
import { faint, h } from "../ui/dom.js";
import { isSameEntry, type State } from "./draft.js";
import { distinct, type Save, savedDrafts } from "./drafts.js";
import { missingCells } from "./prompts.js";
import { isUnsettled } from "./shot.js";

export function showEarlier(current: State, open: (save: Save) => void): void {
  const card = (save: Save): HTMLElement => {
    const board = read(save.state.id);
    const when = new Date(save.time).toLocaleString("en", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const isHalfMade = save.state.entered || save.state.after || isUnsettled(save.state.shot);
    const note = [save.time > 0 && when, isHalfMade && "half entered"].filter(Boolean).join(" · ");
    const words = h("span", {}, h("b", {}, title(board)), " ", h("span", { class: "faint" }, note));
    const picture = thumbnail(board, { unknown: missingCells(board, save.state) });
    const element = h("button", { type: "button", class: "card" }, picture, words);
    element.onclick = (): void => {
      dialog.close();
      open(save);
    };
    return h("li", {}, element);
  };
  const saves = distinct(savedDrafts()).filter(({ state }) => !isSameEntry(state, current));
  const dialog = sheet(
    "Earlier boards",
    saves.length > 0
      ? h("ul", { class: "stack earlier" }, ...saves.map(card))
      : faint(
          "Boards from other tabs and earlier visits appear here. Undo brings back this one's.",
        ),
  );
}
