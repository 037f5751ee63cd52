/** Which push a tap, a swipe or an arrow key means. With several gaps the player may have to say. */

import { cellAfter, locate, originOf } from "../board/cells.js";
import type { Direction, Game, Step } from "../engine.js";

/** Each gesture gives the pushes that it can mean. `asked` are those that the last one left open. */
export function tapped(game: Game, cell: number, asked: Step[]): Step[] {
  const board = game.board();
  const touches = (step: Step): boolean =>
    originOf(board, step) === cell || cellAfter(board, step) === cell;
  const answers = asked.filter(touches);
  if (answers.length === 1) return answers;
  const { row, column } = locate(board, cell);
  return game.moves_at(row, column);
}

/** The push of the tile in `cell` (-1 for none), if it can go that way, and otherwise any tile's. */
export function pushed(game: Game, way: Direction, cell: number): Step[] {
  const own = cell < 0 ? [] : tapped(game, cell, []);
  const meant = own.filter(({ direction }) => direction === way);
  return meant.length > 0 ? meant : game.moves_towards(way);
}
