/** A solution's moves, a page at a time. */

import { stepCards } from "../board/steps.js";
import { type Board, Game, type Plan, type Step } from "../engine.js";
import { button } from "../ui/controls.js";
import { fill, group } from "../ui/dom.js";
import { copy } from "../ui/share.js";
import { counted, stepName } from "../words.js";

const FIRST_PAGE = 120;
const LATER_PAGES = 240;

export function stepsOf(board: Board, plan: Plan, most = FIRST_PAGE): Step[] {
  const game = Game.begin(board);
  game.offer(board, plan);
  game.set_guided(true);
  const steps = game.guide(most);
  game.free();
  return steps;
}

/** The tiles' numbers, or a line for each move where they would not tell it. */
function written(board: Board, plan: Plan): string {
  if (plan.moves.every((move) => typeof move === "number")) return plan.moves.join(" ");
  return stepsOf(board, plan, plan.moves.length)
    .map((step) => stepName(board, step))
    .join("\n");
}

export function listing(board: Board, plan: Plan, length: number, first: Step[]): HTMLElement {
  const [cards, buttons] = [stepCards(board, first), group("row links")];
  const more = (): void => {
    const listed = cards.childElementCount;
    cards.append(
      ...stepCards(board, stepsOf(board, plan, listed + LATER_PAGES).slice(listed)).children,
    );
    drawButtons();
  };
  const drawButtons = (): void => {
    const left = length - cards.childElementCount;
    const label = `Show more (${counted(left, "move")} left)`;
    const copier = (): void => void copy("Moves", written(board, plan));
    fill(
      buttons,
      left > 0 && button(label, more, { kind: "quiet" }),
      board.puzzle === "slide" && button("Copy the tiles to move", copier, { kind: "quiet" }),
    );
  };
  drawButtons();
  return group(`listing ${board.puzzle} ${board.tiling ? "tiled" : ""}`, cards, buttons);
}
