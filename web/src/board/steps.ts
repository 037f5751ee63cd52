/** The next few moves, as cards to read at a glance. */

import type { Board, Step } from "../engine.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capital, pressParts, startOf, stepName } from "../words.js";
import { isSeated, keyOf, locate, onCube } from "./cells.js";
import { tileName } from "./tiles.js";

/** A longer name is set smaller, to fit its card. */
const MOST_LETTERS = 2;

function push(board: Board, step: Step): Element[] {
  const text = tileName(board, step.tile ?? Number(step.move));
  const [name, start] = [h("b", {}, text), startOf(board, step)];
  if (board.tiling && text.length > MOST_LETTERS) {
    name.className = "long";
    name.style.setProperty("--letters", String(text.length));
  }
  const parts = [name, icon(step.direction ?? "U")];
  if (!start) return parts;
  const where = h("small", {}, `r${start[0] + 1} c${start[1] + 1}`);
  return [h("span", { class: "placed" }, h("span", { class: "drawn" }, ...parts), where)];
}

function content(board: Board, step: Step): Element[] {
  if (board.puzzle === "slide") return push(board, step);
  const part = ([noun, name]: [string, string]): HTMLElement =>
    h("span", { class: "part" }, h("small", {}, noun.replace("column", "col")), h("b", {}, name));
  const key = keyOf(board, step.move);
  const cube = isSeated(board) && onCube(board, key);
  // Three parts would not fit a card.
  if (cube) return [part([cube.face, `${cube.row + 1},${cube.column + 1}`])];
  return pressParts(board, key).map(part);
}

/** With `onPick`, a tap on a card says how many moves it takes to get past it. */
export function stepCards(
  board: Board,
  steps: Step[],
  onPick?: (moves: number) => void,
): HTMLElement {
  const card = (step: Step, index: number): HTMLElement => {
    const element = onPick
      ? h("button", { class: "step", type: "button" })
      : h("span", { class: "step" });
    const kind = board.puzzle === "slide" && board.cells.length <= 100 ? "drawn short" : "drawn";
    const drawn = h("span", { class: kind, "aria-hidden": "true" }, ...content(board, step));
    element.append(drawn, h("span", { class: "unseen" }, capital(stepName(board, step))));
    if (board.puzzle === "slide") {
      // Where the tile is in the picture, if it wears one.
      const home = locate(board, board.goal_cells.indexOf(step.tile ?? Number(step.move)));
      element.style.setProperty("--home-row", String(home.row));
      element.style.setProperty("--home-column", String(home.column));
    }
    element.onclick = (): void => onPick?.(index + 1);
    return h("li", {}, element);
  };
  return h("ol", { class: "steps", "aria-label": "Next moves" }, ...steps.map(card));
}
