/** What the solver found, in words and as an overlay for the board. */

import { keyOf } from "../board/cells.js";
import type { Overlay } from "../board/looks.js";
import { pressMarks, stepMarks } from "../board/marks.js";
import { stepCards } from "../board/steps.js";
import { type Board, type Finding, Game, type Plan, read, type Step } from "../engine.js";
import { GOAL_NAMES } from "../puzzles.js";
import { button } from "../ui/controls.js";
import { type Child, faint, group, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copy } from "../ui/share.js";
import { capital, counted, moveCount } from "../words.js";

const MOST_LISTED = 80;
const MARKED_STEPS = 3;

export interface Shown {
  overlay: Overlay;
  /** The heading and the sentence under it. */
  summary: HTMLElement;
  details: Child[];
}

function summary(kind: string, heading: string, sentence: string): HTMLElement {
  const tick = kind === "proved" && icon("check");
  return group(`summary ${kind}`, h("h2", {}, heading), " ", h("p", {}, tick, sentence));
}

export function plain(heading: string, sentence: string): Shown {
  return { overlay: {}, summary: summary("", heading, sentence), details: [] };
}

function stepsOf(board: Board, plan: Plan, most: number): Step[] {
  const game = Game.begin(board);
  game.offer(board, plan);
  game.set_guided(true);
  const steps = game.guide(most);
  game.free();
  return steps;
}

interface Actions {
  /** Takes the board under another goal. */
  take: (board: Board) => void;
  /** Draws the overlay again, as it has changed. */
  redraw: () => void;
}

function unsolvable(
  board: Board,
  { advice, suspects, goals, reason, weights }: Extract<Finding, { status: "unsolvable" }>,
  { take, redraw }: Actions,
): Shown {
  const overlay: Overlay = { suspects: suspects.map((place) => keyOf(board, place)) };
  const offers = goals.map((goal) =>
    button(`Use the goal “${GOAL_NAMES[goal]}”`, () => take(read({ ...board.request, goal }))),
  );
  const proof = board.goal === "uniform" ? "the proof for all 0" : "the proof";
  const legend = weights.length > 0 ? ` A ◆ marks ${proof}.` : "";
  const why = h("details", {}, h("summary", {}, "Why?"), faint(reason + legend));
  why.ontoggle = (): void => {
    overlay.weights = why.open ? weights : [];
    redraw();
  };
  return {
    overlay,
    summary: summary("impossible", "No solution", advice),
    details: [offers.length > 0 && group("row", ...offers), why],
  };
}

export function show(board: Board, finding: Finding, actions: Actions): Shown {
  if (finding.status === "unknown") return plain("No answer", `${capital(finding.cause)}.`);
  if (finding.status === "unsolvable") return unsolvable(board, finding, actions);
  if (board.solved)
    return plain(
      "Nothing to do yet",
      "This board is at its goal. Enter yours, and its solution appears.",
    );

  const { length, optimal, lower_bound, plan } = finding;
  const proof = optimal
    ? "Proved shortest."
    : `Best found; the shortest has at least ${lower_bound.toLocaleString("en")}.`;
  const headed = (more: string): HTMLElement =>
    summary(optimal ? "proved" : "", moveCount(board, length), proof + more);
  if (board.puzzle === "flip") {
    return {
      overlay: { marks: pressMarks(board, plan.moves) },
      summary: headed("   Press the rings."),
      details: [],
    };
  }
  const steps = stepsOf(board, plan, MOST_LISTED);
  const rest =
    length > steps.length &&
    h("span", { class: "faint" }, `and ${counted(length - steps.length, "more move")}`);
  const copier = button("Copy the tiles to move", () => copy("Moves", plan.moves.join(" ")), {
    kind: "quiet",
  });
  const list = group("listing", stepCards(board, steps), group("row", rest, copier));
  return {
    overlay: { marks: stepMarks(board, steps.slice(0, MARKED_STEPS)) },
    summary: headed(""),
    details: [list],
  };
}
