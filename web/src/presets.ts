import { type Board, type Preset, presets } from "./engine.js";

let all: Preset[] | undefined;

/** The preset whose rules the library has found a board to have. */
export function presetOf(board: Board): Preset | undefined {
  all ??= presets();
  return all.find(({ name }) => name === board.preset);
}
