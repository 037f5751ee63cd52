/** A board that takes moves: by tap, swipe and key. It fits the room that the screen leaves it. */

import { isSeated, moveAt } from "../board/cells.js";
import type { Marks } from "../board/marks.js";
import { onSwipe } from "../board/swipes.js";
import { BoardView, DIRECTION_KEYS } from "../board/view.js";
import type { Board, Direction, Move } from "../engine.js";
import { go } from "../route.js";
import { group, onKey } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { loadProfile } from "./saves.js";
import type { Session } from "./session.js";

const OPPOSITE: Record<Direction, Direction> = { U: "D", D: "U", L: "R", R: "L" };

export class Table {
  readonly view: BoardView;
  readonly element: HTMLElement;
  /** False while the board shows something other than the game. */
  takesMoves = true;
  readonly #session: Session;
  #drawn = "";

  constructor(session: Session, signal: AbortSignal) {
    this.#session = session;
    const isSlide = session.start.puzzle === "slide";
    this.view = new BoardView({
      onCell: (cell) => {
        const board = session.game.board();
        if (!isSeated(board) || !this.#learn(cell)) this.#play(moveAt(board, cell));
      },
      onButton: (index) => this.#learn(index) || this.#play([0, index]),
      leavesArrows: () => isSlide,
    });
    this.element = group("table", this.view.element);
    // In Follow a stray touch would put the page out of step with the real game.
    const isSwiped = isSlide && session.kind === "play";
    if (isSwiped) this.#takeSwipes();
    const fit = new ResizeObserver(() => {
      const scroller = this.view.grid.parentElement as HTMLElement;
      const beside = this.view.element.offsetHeight - scroller.offsetHeight;
      const room = this.element.clientHeight - beside;
      this.element.style.setProperty("--room", `min(${room}px, 40rem)`);
      const { scrollHeight, clientHeight, scrollWidth, clientWidth } = scroller;
      // On a board that does not fit, the same gesture scrolls.
      const fits = scrollHeight <= clientHeight + 1 && scrollWidth <= clientWidth + 1;
      this.view.grid.classList.toggle("swiped", isSwiped && fits);
      this.view.revealNext();
    });
    fit.observe(this.element);
    signal.addEventListener("abort", () => fit.disconnect());

    onKey(signal, ({ key }) => {
      const direction = DIRECTION_KEYS[key];
      if (!direction || !this.takesMoves) return false;
      const way = loadProfile().arrows_move_gap ? OPPOSITE[direction] : direction;
      if (isSlide) this.#play(session.game.movable(way)[0]);
      else this.view.moveCursor(this.view.cursor);
      return true;
    });
    // A click leaves the focus on its button, where Space would press that again.
    const release = ({ detail }: MouseEvent): void => {
      const isTaken = detail === 0 || document.querySelector("dialog[open]");
      if (!isTaken) document.querySelector("main")?.focus({ preventScroll: true });
    };
    // Before the click's own work too, as a dialog hands the focus back to where it was.
    for (const capture of [true, false]) addEventListener("click", release, { signal, capture });
  }

  draw(board: Board, marks: Marks): void {
    const drawn = JSON.stringify([board.id, [...marks]]);
    if (drawn !== this.#drawn) this.view.draw(board, { marks });
    this.#drawn = drawn;
  }

  /** Only the player can say what an unknown button did. Says whether it is one. */
  #learn(button: number): boolean {
    const board = this.#session.game.board();
    const isUnknown = this.takesMoves && board.unknown_buttons?.includes(button) === true;
    if (isUnknown) go("solve", board, button);
    return isUnknown;
  }

  #play(move: Move | undefined): void {
    if (this.takesMoves && !(move && this.#session.play(move))) announce("That is no move.");
  }

  #takeSwipes(): void {
    onSwipe(this.view.grid, (direction, origin) => {
      if (!this.view.grid.classList.contains("swiped")) return;
      const { game } = this.#session;
      const [tiles, touched] = [
        game.movable(direction),
        game.board().cells[this.view.cellOf(origin)],
      ];
      this.#play(tiles.find((tile) => tile === touched) ?? tiles[0]);
    });
  }
}
