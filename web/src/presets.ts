import { type Board, type Preset, presets } from "./engine.js";

let all: Preset[] | undefined;

/** The preset whose rules the library has found a board to have. */
export function presetOf(board: Board): Preset | undefined {
  all ??= presets();
  return all.find(({ name }) => name === board.preset);
}

/** Whether the rule is only the usual one, in a game that wires each board anew. */
export function isAssumed(board: Board): boolean {
  return presetOf(board)?.own_wiring === true && !board.request.buttons;
}
