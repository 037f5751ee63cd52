import type { Board } from "../engine.js";
import { keyOf, loadGame } from "../play/saves.js";
import { button } from "../ui/controls.js";
import { moveCount } from "../words.js";
import type { Card } from "./card.js";

/** The card for a board that is being followed: other moves from its start would mislead. */
export function followed(board: Board, showAnyway: () => void): Card | undefined {
  const game = loadGame(keyOf("follow", board));
  if (!game) return undefined;
  const [{ moves, won, left }, hasCards] = [game.status(), game.shown().length > 0];
  game.free();
  if (won || (moves === 0 && (left?.proved || !hasCards))) return undefined;
  return {
    heading: moves > 0 ? `${moveCount(board, moves)} done` : "Under way",
    sentence: "You have been following this board. Follow goes on from where you were.",
    details: [button("Solve it from the start", showAnyway, { kind: "quiet" })],
    isOpen: true,
  };
}
