/** What the solver found, in words and as an overlay for the board. */

import { isSeated, keyOf } from "../board/cells.js";
import type { Overlay } from "../board/looks.js";
import { pressMarks, stepMarks } from "../board/marks.js";
import { type Board, type Finding, read, type Update } from "../engine.js";
import { isAssumed } from "../presets.js";
import { GOAL_NAMES } from "../puzzles.js";
import { button } from "../ui/controls.js";
import { faint, h } from "../ui/dom.js";
import { buttonName, capital, counted, grouped, moveCount, moveName, stepName } from "../words.js";
import type { Apply, Card } from "./card.js";
import { listing, stepsOf } from "./listing.js";
import { afresh, missedLights, unwired } from "./wiring.js";

const MARKED_STEPS = 3;
const MOST_NAMED = 12;
/** A larger board may scroll, and hide some of its rings. */
const LONGEST_SEEN_SIDE = 8;

export interface Actions {
  apply: Apply;
  /** Draws the overlay again, as it has changed. */
  redraw: () => void;
  /** Scrolls to the card. */
  reveal: () => void;
  retry: () => void;
  askImage: () => void;
}

export function answer(
  board: Board,
  finding: Finding,
  isSearching: boolean,
  actions: Actions,
): Card {
  if (finding.status === "unknown") {
    const action = { label: "Try again", run: actions.retry };
    return { heading: "No answer", sentence: `${capital(finding.cause)}.`, action };
  }
  if (finding.status === "unsolvable")
    return unwired(board, actions.apply) ?? unsolvable(board, finding, actions);
  if (board.solved) {
    const kept = afresh(board) ? " Its buttons are kept, unless you choose New puzzle." : "";
    return {
      heading: "Nothing to do yet",
      sentence: `This board is at its goal. Tap yours in, or give a screenshot.${kept}`,
      action: { label: "Read an image", run: actions.askImage },
    };
  }
  if (finding.optimal || !isSearching) return solved(board, finding);
  // Moves that a player may be making must not be swapped for better ones.
  const sentence = "Best so far. Stop to see its moves.";
  return { heading: moveCount(board, finding.length), sentence, isOpen: true };
}

function solved(board: Board, { length, optimal, lower_bound, plan }: Update): Card {
  const unknown = board.unknown_buttons?.length ?? 0;
  const proof = (): string => {
    if (unknown > 0)
      return `With ${counted(unknown, "button")} unknown, there may be a shorter way.`;
    if (isAssumed(board))
      return "This takes a press to turn its neighbours too. If not, show it under Wiring.";
    if (optimal) return "Proved shortest.";
    return `Best found; the shortest has at least ${grouped(lower_bound)}.`;
  };
  const kind = optimal && unknown === 0 && !isAssumed(board) ? "proved" : undefined;
  const card: Card = { heading: moveCount(board, length), sentence: proof(), kind, isOpen: true };
  if (board.puzzle === "slide") {
    const steps = stepsOf(board, plan);
    const overlay = { marks: stepMarks(board, steps.slice(0, MARKED_STEPS)) };
    const first = steps[0] && stepName(board, steps[0]);
    return { ...card, overlay, first, details: [listing(board, plan, length, steps)] };
  }
  const marks = pressMarks(board, plan.moves);
  const name = ([key, { badge }]: [number, { badge: string }]): string =>
    `${buttonName(board, key)} ${badge}`.trim();
  const what =
    isSeated(board) || marks.size > MOST_NAMED ? "the rings" : [...marks].map(name).join(", ");
  const task = `Press ${what} in your game.`;
  const sentence = kind ? `${card.sentence} ${task}` : `${task} ${card.sentence}`;
  if (Math.max(...board.size) <= LONGEST_SEEN_SIDE && (isSeated(board) || what !== "the rings"))
    return { ...card, sentence, overlay: { marks } };
  const first = plan.moves[0] ? moveName(board, plan.moves[0]) : undefined;
  const details = [listing(board, plan, length, stepsOf(board, plan))];
  return { ...card, sentence, overlay: { marks }, first, details };
}

function unsolvable(
  board: Board,
  finding: Extract<Finding, { status: "unsolvable" }>,
  { apply, redraw, reveal }: Actions,
): Card {
  const { advice, suspects, suspect_tiles, goals, reason, weights } = finding;
  const overlay: Overlay = { suspects: suspects.map((place) => keyOf(board, place)) };
  const swaps = suspect_tiles.map(([first, second]) => ({
    label: `Swap ${first} and ${second}`,
    run: () => apply((draft) => draft.exchange(first, second)),
  }));
  const regoal = (goal: Board["goal"]): HTMLElement =>
    button(`Use the goal “${GOAL_NAMES[goal]}”`, () =>
      apply((draft) => draft.revise(read({ ...board.request, goal }))),
    );
  const proof = board.goal === "uniform" ? "the proof for all 0" : "the proof";
  const legend = weights.length > 0 ? ` A ◆ marks ${proof}.` : "";
  const why = h("details", {}, h("summary", {}, "Why?"), faint(reason + legend));
  why.ontoggle = (): void => {
    overlay.weights = why.open ? weights : [];
    redraw();
  };
  // Any swap makes tiles solvable, so one is the main action only if nothing else is as likely.
  const only = swaps.length === 1 ? swaps[0] : undefined;
  return {
    heading: "No solution",
    sentence: advice,
    kind: "impossible",
    overlay,
    action: only ?? { label: "What to check", run: reveal },
    offers: only ? [] : swaps.map(({ label, run }) => button(label, run)),
    details: [
      ...missedLights(board, overlay.suspects ?? [], apply),
      board.puzzle === "slide" &&
        !board.tiling &&
        !only &&
        faint("If two other tiles differ from your game, tap them both under Swap."),
      ...goals.map(regoal),
      why,
    ],
  };
}
