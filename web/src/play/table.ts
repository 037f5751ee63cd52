/** A board that takes moves: by tap, swipe and key. */

import { moveAt } from "../board/cells.js";
import { onSwipe } from "../board/swipes.js";
import { BoardView, DIRECTION_KEYS } from "../board/view.js";
import type { Direction, Move } from "../engine.js";
import { onKey } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { loadProfile } from "./saves.js";
import type { Session } from "./session.js";

const OPPOSITE: Record<Direction, Direction> = { U: "D", D: "U", L: "R", R: "L" };
/** A wider or taller board may have to be scrolled by the same gesture. */
const LONGEST_SWIPED_SIDE = 10;

export function table(
  session: Session,
  signal: AbortSignal,
  isOpen: () => boolean = () => true,
): BoardView {
  const isSlide = session.start.puzzle === "slide";
  const play = (move: Move | undefined): void => {
    if (isOpen() && !(move && session.play(move))) announce("That is no move.");
  };
  const view = new BoardView({
    onCell: (cell) => play(moveAt(session.game.board(), cell)),
    onButton: (index) => play([0, index]),
    leavesArrows: () => isSlide,
  });
  if (isSlide && Math.max(...session.start.size) <= LONGEST_SWIPED_SIDE) {
    onSwipe(view.grid, (direction, origin) => {
      const tiles = session.game.movable(direction);
      const touched = session.game.board().cells[view.cellOf(origin)];
      play(tiles.find((tile) => tile === touched) ?? tiles[0]);
    });
  }
  onKey(signal, ({ key }) => {
    const direction = DIRECTION_KEYS[key];
    if (!direction || !isOpen()) return false;
    if (!isSlide) view.moveCursor(view.cursor);
    else
      play(
        session.game.movable(loadProfile().arrows_move_gap ? OPPOSITE[direction] : direction)[0],
      );
    return true;
  });
  return view;
}
