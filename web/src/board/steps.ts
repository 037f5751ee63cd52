/** The next few moves, as cards to read at a glance. */

import type { Board, Step } from "../engine.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capital, pressParts, stepName } from "../words.js";
import { keyOf } from "./cells.js";

function content(board: Board, { move, direction }: Step): Element[] {
  if (typeof move === "number") return [h("b", {}, String(move)), icon(direction ?? "U")];
  const part = ([noun, name]: [string, string]): HTMLElement =>
    h("span", { class: "part" }, h("small", {}, noun.replace("column", "col")), h("b", {}, name));
  return pressParts(board, keyOf(board, move)).map(part);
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
    element.onclick = (): void => onPick?.(index + 1);
    return h("li", {}, element);
  };
  return h("ol", { class: "steps", "aria-label": "Next moves" }, ...steps.map(card));
}
