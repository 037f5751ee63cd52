/** What the solver found, in words and as an overlay for the board. */

import { keyOf } from "../board/cells.js";
import type { Overlay } from "../board/looks.js";
import { pressMarks, stepMarks } from "../board/marks.js";
import { stepCards } from "../board/steps.js";
import { type Board, edit, type Finding, Game, type Plan, read, type Step } from "../engine.js";
import { GOAL_NAMES } from "../puzzles.js";
import { button } from "../ui/controls.js";
import { type Child, group, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copy } from "../ui/share.js";
import { capital, counted, moveCount, place } from "../words.js";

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

function unsolvable(
  board: Board,
  { reason, weights, slip }: Extract<Finding, { status: "unsolvable" }>,
  take: (board: Board) => void,
): Shown {
  const suspects: number[] = [];
  const fixes = slip.goals.map((goal) =>
    button(`Use the goal “${GOAL_NAMES[goal]}”`, () => take(read({ ...board.request, goal }))),
  );
  if (slip.cell) {
    const [row, column, value] = slip.cell;
    suspects.push(keyOf(board, [row, column]));
    fixes.unshift(
      button(`Entered wrongly? Change ${place(row, column)}`, () =>
        take(edit(board, { kind: "set", row, column, value })),
      ),
    );
  }
  suspects.push(...(slip.tiles ?? []).map((tile) => board.cells.indexOf(tile)));
  const proof = board.goal === "uniform" ? "the proof for all 0" : "the proof";
  const legend = weights.length > 0 ? ` A ◆ marks ${proof}.` : "";
  const details = [fixes.length > 0 && group("row", ...fixes)];
  return {
    overlay: { suspects, weights },
    summary: summary("impossible", "No solution", reason + legend),
    details,
  };
}

/** `take` gets the board that a suggested fix leads to. */
export function show(board: Board, finding: Finding, take: (board: Board) => void): Shown {
  if (finding.status === "unknown") return plain("No answer", `${capital(finding.cause)}.`);
  if (finding.status === "unsolvable") return unsolvable(board, finding, take);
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
