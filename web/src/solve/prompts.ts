/** What the page asks for next, while a board is being entered. */

import { isSeated } from "../board/cells.js";
import type { Overlay } from "../board/looks.js";
import { skinOf } from "../board/skins.js";
import { tileName, tilesOf } from "../board/tiles.js";
import { type Board, wiring } from "../engine.js";
import { presetOf } from "../presets.js";
import { GOAL_NAMES } from "../puzzles.js";
import { button } from "../ui/controls.js";
import { group } from "../ui/dom.js";
import { counted, pressName } from "../words.js";
import { BRUSHES } from "./brushes.js";
import type { Apply, Card } from "./card.js";
import type { Draft, State } from "./draft.js";
import { doubtsOf } from "./shot.js";

export function missingCells({ cells }: Board, { entered }: State): number[] {
  const known = new Set<number | null>(entered);
  return entered
    ? cells.flatMap((tile, cell) => (tile === null || known.has(tile) ? [] : [cell]))
    : [];
}

/** What a tap does, in one line. */
export function hint({ board, state, changed, brush }: Draft): string {
  const order = skinOf(board)?.states;
  const cycle = order?.length === 3 ? `A tap goes ${order.join(" → ")}.` : undefined;
  const goal = board.goal === "custom" ? "" : ` Now: ${GOAL_NAMES[board.goal].toLowerCase()}.`;
  const pressed = isSeated(board) ? (skinOf(board)?.noun ?? "cell") : "button";
  const chooser = `Tap the ${pressed} that you will press next.`;
  const isKnown = !board.unknown_buttons?.includes(state.button ?? 0) && changed.length === 0;
  const learning = isKnown ? "Dots mark what it changes so far." : "Each changed cell gets a ✓.";
  const before = state.button === undefined ? undefined : "This is the board before the press.";
  const isCopying = brush === "alike" && state.held !== undefined;
  const brushing = brush ? BRUSHES[brush].hint : "Tap cells to draw the goal.";
  return {
    image: "",
    cells: before ?? cycle ?? "Tap cells to match your game.",
    wiring: state.button === undefined ? chooser : learning,
    holes: "Tap a cell to remove it, or to bring it back.",
    swap: state.held === undefined ? "Tap two cells to swap them." : "Now tap the other cell.",
    order: "Tap a tile again to take it back.",
    edges:
      state.held === undefined ? "Tap two cells to join or part them." : "Now tap the other cell.",
    tiles: isCopying ? "Tap those like it, then this one again." : brushing,
    goal: brushing + goal,
  }[state.tool];
}

/** What is drawn on the board because of the tool, whatever the answer. */
export function toolOverlay({ board, state, changed }: Draft): Overlay {
  const { tool, held, button } = state;
  if (tool === "wiring" && button !== undefined) {
    const wired = changed.length > 0 ? [] : (board.request.buttons ?? wiring(board))[button];
    return { button, chosen: changed, wired };
  }
  const unknown = tool === "goal" ? [] : missingCells(board, state);
  const doubts = state.shot?.isUnsure &&
    tool !== "goal" && { suspects: doubtsOf(board, state.shot) };
  return { chosen: held === undefined ? [] : [held], unknown, isGoal: tool === "goal", ...doubts };
}

/** The card for a board that is half made. */
export function prompt(draft: Draft, apply: Apply): Card {
  const { board, state } = draft;
  const goOn = (tool: State["tool"]): Card["action"] =>
    state.tool === tool ? undefined : { label: "Go on", run: () => apply(() => draft.use(tool)) };
  if (state.button === undefined) {
    const left = tilesOf(board).length - 1 - (state.entered?.length ?? 0);
    return {
      heading:
        state.tool === "order"
          ? `Where is tile ${tileName(board, draft.nextTile)}?`
          : "Half entered",
      sentence: `${counted(left, "tile")} to go. The solution comes after the last.`,
      action: goOn("order"),
    };
  }
  const name = pressName(board, state.button);
  if (state.tool !== "wiring") {
    const sentence = `Finish showing what ${name} does, and the solution comes back.`;
    return { heading: "Half entered", sentence, action: goOn("wiring") };
  }
  const quiet = (label: string, change: () => void): HTMLElement =>
    button(label, () => apply(change), { kind: "quiet" });
  const canRemove = !isSeated(board) && !presetOf(board)?.button_names;
  return {
    heading: `Press ${name} once`,
    sentence: "Do that in your game. Then tap the cells here until they match it again.",
    action: { label: "Done", run: () => apply(() => draft.learn(true)) },
    details: [
      group(
        "row links",
        quiet("Cancel", () => draft.cancel()),
        draft.changed.length > 0 && quiet("Wire it without a press", () => draft.learn(false)),
        canRemove && quiet("Remove this button", () => draft.removeButton()),
      ),
    ],
  };
}
