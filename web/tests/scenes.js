// The games whose screenshots the tests draw.

import { pasteImage, screenshot } from "../scripts/screenshot.js";

const rows = (text) => text.split("/").map((row) => row.split(" ").map(Number));

export const LIGHTS = {
  puzzle: "flip",
  board: "10101/10101/00000/10101/10101".split("/"),
  scale: 0.4,
};
export const COLOURS = {
  puzzle: "flip",
  board: ["1200", "0110", "2002", "0120"],
  seed: 1,
  scale: 0.6,
};
export const NUMBERS = {
  puzzle: "slide",
  board: rows("1 2 3 4/9 5 7 8/13 6 0 15/10 14 12 11"),
  seed: 3,
  scale: 0.5,
};
export const PICTURE = {
  puzzle: "slide",
  board: rows("4 1 3/7 2 6/5 8 0"),
  isPicture: true,
  scale: 0.45,
};
export const SOLVED_PICTURE = { ...PICTURE, board: rows("1 2 3/4 5 6/7 8 9"), isBare: true };
export const NO_BOARD = { scale: 0.3 };

export async function pasteScene(page, scene) {
  await pasteImage(page, await screenshot(page, scene));
}
