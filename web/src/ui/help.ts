import { sheet } from "./controls.js";
import { h } from "./dom.js";

const KEYS: Record<string, [string, string][]> = {
  "On a board": [
    ["Arrows, h j k l", "Move the cursor; in a sliding game, move a tile"],
    ["Shift + arrows", "Move the cursor in a sliding game; with several gaps, it picks the tile"],
    ["Space, Enter", "Tap the cell at the cursor"],
  ],
  Solving: [
    ["Digits", "Type the cells in reading order; 0 is the gap, and a comma ends a number"],
    ["x", "Make or fill a hole"],
    ["Backspace", "Take back what was typed"],
    ["u, Ctrl + Z", "Undo"],
    ["c, Ctrl + V", "Clear; paste a board or a screenshot"],
    ["i", "Read a screenshot"],
    ["g, p", "Follow the solution, play the board"],
  ],
  Following: [
    ["Space, n", "Next move"],
    ["b, u", "Back"],
    ["r, e", "Start again, edit the board"],
  ],
  Playing: [
    ["u, y, r", "Undo, redo, restart"],
    ["i, g, s", "Hint, guide, watch the solution"],
    ["Space", "Make the move on show; pause the solution"],
    ["o, e", "Look at the goal, edit the board"],
    ["a", "Arrows move the tile, or the gap"],
    ["n, m", "New board, menu"],
  ],
};

export function showHelp(): void {
  const about = (lead: string, text: string): HTMLElement =>
    h("p", {}, h("strong", {}, lead), text);
  const keys = Object.entries(KEYS).flatMap(([title, rows]) => [
    h("h3", {}, title),
    h(
      "dl",
      { class: "keys" },
      ...rows.flatMap(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]),
    ),
  ]);
  sheet(
    "Help",
    about(
      "Stuck? ",
      "Under Solve, give a screenshot, or pick your puzzle and tap your board in. Follow then takes you through it move by move.",
    ),
    about(
      "Wired anew each time? ",
      "Under Wiring, choose a button and press it in your game. Tap the cells that changed, then Done.",
    ),
    about(
      "Par ",
      "is the length of the shortest solution. A ≤ marks one that is not proved shortest.",
    ),
    about("Private. ", "Everything runs on this device, offline too. Nothing is sent anywhere."),
    ...keys,
  );
}
