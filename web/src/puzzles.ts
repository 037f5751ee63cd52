/** The presets, and which of them a board is. A link holds only rules, so they tell its name. */

import { type Board, type Preset, presets, template } from "./engine.js";
import { capital, sizeName } from "./words.js";

const SPELLINGS: Record<string, string> = { ddo: "DDO", runescape: "RuneScape" };

let byRules: Map<string, Preset> | undefined;

function rulesOf({ request, size, cells }: Board): string {
  return JSON.stringify([
    { ...request, board: undefined },
    size,
    cells.map((cell) => cell === null),
  ]);
}

export function presetOf(board: Board): Preset | undefined {
  byRules ??= new Map(
    presets().flatMap((preset) => {
      const named = preset.size.filter((size) => typeof size === "string");
      const sizes = named.length > 0 ? named.map((size) => ({ size })) : [{}];
      return sizes.map(
        (size) => [rulesOf(template({ puzzle: preset.name, ...size })), preset] as const,
      );
    }),
  );
  return byRules.get(rulesOf(board));
}

export function presetTitle({ name }: Preset): string {
  return name
    .split("-")
    .map((word) => SPELLINGS[word] ?? capital(word))
    .join(" ");
}

export function title(board: Board): string {
  const preset = presetOf(board);
  return preset
    ? presetTitle(preset)
    : `${board.puzzle === "flip" ? "Lights" : "Tiles"} ${sizeName(board)}`;
}

export const GOAL_NAMES: Record<Board["goal"], string> = {
  off: "All off",
  on: "All on",
  uniform: "All alike",
  "blank-last": "Gap last",
  "blank-first": "Gap first",
  snail: "Snail",
  custom: "Drawn by hand",
};

/** What to do, in one line. */
export function aim(board: Board): string {
  const marks = [...(presetOf(board)?.marks ?? "")];
  const states = board.request.states ?? 2;
  const every = (state: number, plain: string): string =>
    states === 2 && marks.length === 0 ? plain : `Make every cell ${marks[state] ?? state}.`;
  return {
    off: every(0, "Turn every light off."),
    on: every(states - 1, "Turn every light on."),
    uniform: "Make all the cells alike.",
    "blank-last": "Put the tiles in order, with the gap last.",
    "blank-first": "Put the tiles in order, with the gap first.",
    snail: "Put the tiles in a clockwise spiral.",
    custom: "Match the goal.",
  }[board.goal];
}
