/** The next few moves, as cards to read at a glance. */

import type { Board, Step } from "../engine.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { buttonName, capital, stepName } from "../words.js";

function content(board: Board, { move, direction }: Step): Element[] {
  const part = (label: string, value: number | string): HTMLElement =>
    h("span", { class: "part" }, h("small", {}, label), h("b", {}, String(value)));
  if (typeof move === "number") return [h("b", {}, String(move)), icon(direction ?? "U")];
  return board.request.buttons
    ? [part("button", buttonName(board, move[1]))]
    : [part("row", move[0] + 1), part("col", move[1] + 1)];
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
