/** What the card says and offers while a game's own wiring is being learned. */

import { isSeated } from "../board/cells.js";
import { type Board, edit, read, template, wiring } from "../engine.js";
import { isAssumed, presetOf } from "../presets.js";
import { button } from "../ui/controls.js";
import { type Child, faint } from "../ui/dom.js";
import { buttonName, cellName, pressName } from "../words.js";
import type { Apply, Card } from "./card.js";

const MOST_LEFT_OUT = 3;

/** A board is not impossible until all its buttons are known. */
export function unwired(board: Board, apply: Apply): Card | undefined {
  const [unknown = [], all] = [board.unknown_buttons, board.request.buttons?.length ?? 0];
  const [next = board.cells.findIndex((state) => state !== null)] = unknown;
  if (unknown.length === 0 && !isAssumed(board)) return undefined;
  const name = isSeated(board) ? pressName(board, next) : buttonName(board, next);
  const label = isSeated(board) && board.size[0] > 1 ? "Learn next" : `Learn ${name}`;
  const action = { label, run: () => apply((draft) => draft.choose(next)) };
  if (isAssumed(board)) {
    const sentence =
      "The usual wiring cannot solve it. Check the board, or show what a press does.";
    return { heading: "Is it wired otherwise?", sentence, action };
  }
  if (unknown.length === all) {
    const sentence = "Once the board matches your game, show what each button does.";
    return { heading: "Next, the buttons", sentence, action };
  }
  const heading = `${all - unknown.length} of ${all} buttons known`;
  const sentence = "They are not enough yet. Show what another does.";
  return { heading, sentence, action, details: [isSeated(board) && usualRest(board, apply)] };
}

function usualRest(board: Board, apply: Apply): HTMLElement {
  const label = "The others change their neighbours";
  const rewire = (): Board => {
    const usual = wiring(read({ ...board.request, buttons: undefined }));
    const own = (cells: number[], index: number): number[] =>
      cells.length > 0 ? cells : (usual[index] ?? []);
    return read({ ...board.request, buttons: board.request.buttons?.map(own) });
  };
  return button(label, () => apply((draft) => draft.revise(rewire())), { kind: "quiet" });
}

/** The same puzzle with no button known, if it is wired anew each time and some are. */
export function afresh(board: Board): Board | undefined {
  const [preset, buttons = []] = [presetOf(board), board.request.buttons];
  if (!preset?.own_wiring || buttons.every((cells) => cells.length === 0)) return undefined;
  return edit(template({ puzzle: preset.name, size: board.size }), { kind: "clear" });
}

/** A light that was missed while a button was shown spoils only its own part of the wiring. */
export function missedLights(board: Board, suspects: number[], apply: Apply): Child[] {
  if (!presetOf(board)?.own_wiring) return [];
  if (isSeated(board) || suspects.length === 0 || suspects.length > MOST_LEFT_OUT)
    return [faint("A button may have been shown wrongly. Tap each under Wiring to see its cells.")];
  const leaveOut = (cell: number): HTMLElement => {
    const label = `Solve without ${cellName(board, cell)}`;
    return button(label, () => apply((draft) => draft.toggleHole(cell)));
  };
  const advice =
    "If it matches, it was probably missed while you showed a button. The other lights may do.";
  return [faint(advice), ...suspects.map(leaveOut)];
}
