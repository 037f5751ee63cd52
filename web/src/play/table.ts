/** A board that takes moves: by tap, swipe and key. It fits the room that the screen leaves it. */

import { cellAfter, isSeated, originOf, pressAt } from "../board/cells.js";
import type { Marks } from "../board/marks.js";
import { onSwipe } from "../board/swipes.js";
import { BoardView, DIRECTION_KEYS } from "../board/view.js";
import type { Board, Direction, Move, Step } from "../engine.js";
import { go } from "../route.js";
import { group, onKey } from "../ui/dom.js";
import { announce, mention } from "../ui/notices.js";
import { pushed, tapped } from "./pushes.js";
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
  #shown: { board: Board; marks: Marks } | undefined;
  /** The pushes that the last gesture could mean, of which the player is to choose one. */
  #asked: Step[] = [];

  constructor(session: Session, signal: AbortSignal) {
    this.#session = session;
    const isSlide = session.start.puzzle === "slide";
    this.view = new BoardView({
      onCell: (cell) => {
        if (isSlide) return this.#push(tapped(session.game, cell, this.#asked));
        const board = session.game.board();
        if (!isSeated(board) || !this.#learn(cell)) this.#play(pressAt(board, cell));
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
      if (isSlide) this.#pushByKey(way);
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
    if (board.id !== this.#shown?.board.id || !this.takesMoves) this.#asked = [];
    this.#shown = { board, marks };
    const drawn = JSON.stringify([board.id, [...marks], this.#asked]);
    // The choice is between the gaps of one tile, or else between tiles.
    const cellOf = this.#heldTile(board) === undefined ? originOf : cellAfter;
    const offered = this.#asked.map((step) => cellOf(board, step));
    if (drawn !== this.#drawn) this.view.draw(board, { marks, offered });
    this.#drawn = drawn;
  }

  /** The cell of the tile whose way is being asked. */
  #heldTile(board: Board): number | undefined {
    const [first, ...others] = this.#asked.map((step) => originOf(board, step));
    return others.every((cell) => cell === first) ? first : undefined;
  }

  /** Makes the one push that a gesture can mean, or asks which. */
  #push(steps: Step[]): void {
    const isOpen = this.takesMoves && !this.#shown?.board.solved;
    const wasAsking = this.#asked.length > 0;
    this.#asked = isOpen && steps.length > 1 ? steps : [];
    if (this.#asked.length === 0) this.#play(steps[0]?.move);
    if (!this.#shown || (!wasAsking && this.#asked.length === 0)) return;
    const { board, marks } = this.#shown;
    this.draw(board, marks);
    if (this.#asked.length === 0) return;
    mention(this.#heldTile(board) === undefined ? "Which tile? Tap it." : "Which way? Tap a gap.");
  }

  /** With several gaps, the tile that is held or under the cursor goes, and the cursor with it. */
  #pushByKey(way: Direction): void {
    const { game } = this.#session;
    const board = game.board();
    if (board.cells.indexOf(0) === board.cells.lastIndexOf(0)) {
      this.#push(game.moves_towards(way));
      return;
    }
    const hasCursor = this.view.grid.contains(document.activeElement);
    const steps = pushed(game, way, this.#heldTile(board) ?? (hasCursor ? this.view.cursor : -1));
    const [only] = steps.length === 1 ? steps : [];
    this.#push(steps);
    if (only && hasCursor) this.view.moveCursor(cellAfter(board, only));
    // Shift and the arrows can then reach the tile that is meant.
    if (this.#asked.length > 0) this.view.moveCursor(this.view.cursor);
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
      const cell = this.view.cellOf(origin);
      this.#push(pushed(this.#session.game, direction, cell));
    });
  }
}
