/** What a puzzle and its goal are called. */

import { isRing } from "./board/cells.js";
import { skinOf } from "./board/skins.js";
import type { Board, Preset } from "./engine.js";
import { presetOf } from "./presets.js";
import { capital, sizeName } from "./words.js";

const SPELLINGS: Record<string, string> = { ddo: "DDO", runescape: "RuneScape" };
const KINDS = { flip: "Lights", slide: "Tiles", hex: "Hexagons", cube: "Cube", graph: "Graph" };

export function presetTitle({ name }: Preset): string {
  return name
    .split("-")
    .map((word) => SPELLINGS[word] ?? capital(word))
    .join(" ");
}

export function title(board: Board): string {
  const preset = presetOf(board);
  if (preset) return presetTitle(preset);
  if (isRing(board)) return `Graph of ${board.cells.length}`;
  return `${KINDS[board.drawing?.kind ?? board.puzzle]} ${sizeName(board)}`;
}

export const GOAL_NAMES: Record<Board["goal"], string> = {
  off: "All off",
  on: "All on",
  uniform: "All alike",
  "blank-last": "Gap last",
  "blank-first": "Gap first",
  snail: "Snail",
  "first-row": "First row",
  fringe: "First row and column",
  custom: "Drawn by hand",
};

/** What to do, in one line. */
export function aim(board: Board): string {
  const [skin, states] = [skinOf(board), board.request.states ?? 2];
  const every = (state: number, plain: string): string => {
    const name = skin?.states[state] ?? (states === 2 ? "off" : state);
    return ["off", "on"].includes(String(name))
      ? plain
      : `Leave every ${skin?.noun ?? "cell"} ${name}.`;
  };
  return {
    off: every(0, "Turn every light off."),
    on: every(states - 1, "Turn every light on."),
    uniform: "Make all the cells alike.",
    "blank-last": "Put the tiles in order, with the gap last.",
    "blank-first": "Put the tiles in order, with the gap first.",
    snail: "Put the tiles in a clockwise spiral.",
    "first-row": "Put the top row in order.",
    fringe: "Put the top row and the left column in order.",
    custom: "Match the goal.",
  }[board.goal];
}
