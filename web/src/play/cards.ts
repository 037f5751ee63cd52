import { stepCards } from "../board/steps.js";
import type { Board, Step } from "../engine.js";
import { type Child, fill, group } from "../ui/dom.js";

/** The row of next moves. It is rebuilt only when they change, so that no tap on it is lost. */
export class Cards {
  readonly element = group("upcoming");
  readonly #onPick: ((moves: number) => void) | undefined;
  #drawn = "";

  constructor(onPick?: (moves: number) => void) {
    this.#onPick = onPick;
  }

  /** Says whether anything changed. `otherwise` stands in while there are no moves. */
  draw(board: Board, steps: Step[], otherwise?: HTMLElement): boolean {
    const drawn = JSON.stringify([board.id, steps, otherwise?.textContent]);
    if (drawn === this.#drawn) return false;
    this.#drawn = drawn;
    const content: Child = steps.length > 0 ? stepCards(board, steps, this.#onPick) : otherwise;
    fill(this.element, content);
    return true;
  }
}
