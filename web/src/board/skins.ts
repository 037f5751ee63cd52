/** How each game draws its lights. The pictures are in styles/skins.css. */

import type { Board } from "../engine.js";

export interface Skin {
  /** Its class in the styles. */
  name: string;
  noun: string;
  /** What each state is called. */
  states: string[];
  /** Whether those names are written on the cells, in place of pictures. */
  isWritten?: boolean;
}

const skin = (name: string, noun: string, ...states: string[]): Skin => ({ name, noun, states });

const ARROWS = skin("arrows", "arrow", "up", "right", "down", "left");
const CUBES = skin("cubes", "cube", "facing away", "facing right", "facing you", "facing left");
const DISCS = skin("discs", "disc", "white", "black");
const HANDLES = skin("handles", "handle", "open", "closed");
const EMBLEMS = skin("emblems", "symbol", "sword", "bow", "hat");
const RUNES = skin("runes", "tile", "off", "on");

const OF_PRESET: Record<string, Skin> = {
  "lights-out-2000": skin("colours", "light", "off", "red", "green"),
  merlin: skin("lamps", "light", "off", "on"),
  ring: RUNES,
  "ddo-monastery": RUNES,
  "runescape-light-box": skin("bulbs", "bulb", "off", "on"),
  "lights-out-cube": skin("keys-of-cube", "light", "off", "on"),
};

/** Some games are told by one rule, and so keep their look in another size. */
export function skinOf(board: Board): Skin | undefined {
  const { preset, request, size, goal, drawing, first_state } = board;
  const { states, rule } = request;
  const named = OF_PRESET[preset ?? ""];
  if (named) return named;
  if (first_state) {
    const numbers = Array.from({ length: states ?? 2 }, (_, state) => String(first_state + state));
    return { ...skin("numerals", "cell", ...numbers), isWritten: true };
  }
  if (drawing) return undefined;
  if (states === 4 && size[0] === 1) return CUBES;
  if (states === 4 && rule === "moore") return ARROWS;
  if (states === 2 && rule === "row-column") return HANDLES;
  if (goal !== "uniform") return undefined;
  return { 2: DISCS, 3: EMBLEMS }[states ?? 0];
}
