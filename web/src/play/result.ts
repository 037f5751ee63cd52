/** After a win: the score against par, and where moves were lost. */

import type { Best, Board, Status, Waste, Win } from "../engine.js";
import { faint, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, moveCount, moveName } from "../words.js";
import { speed, stopwatch } from "./times.js";

const MOST_LOSSES = 6;

export function verdict({ score, par }: Status): string {
  const over = score?.over_par ?? null;
  if (over === null) return "Solved";
  if (over > 0) return `Solved, ${par?.proved ? "" : "at least "}${over} over par`;
  if (over < 0) return `Solved, ${-over} under the best known`;
  if (!par?.proved) return "Solved, level with the best known";
  return score?.unaided ? "Solved in par: perfect" : "Solved in par";
}

export function records(board: Board, best: Best): string {
  const parts = [
    counted(best.wins, "win"),
    best.moves !== null && `fewest ${moveCount(board, best.moves)}`,
    best.over_par !== null &&
      (best.over_par === 0 ? "par reached" : `closest ${best.over_par} over par`),
    best.milliseconds !== null && `fastest ${stopwatch(best.milliseconds)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function losses(board: Board, wasted: Waste[]): HTMLElement {
  const worst = [...wasted].sort((a, b) => b.cost - a.cost).slice(0, MOST_LOSSES);
  const line = ({ first, last, cost, move }: Waste): HTMLElement => {
    const which =
      first === last
        ? `Move ${first + 1}, ${moveName(board, move)}`
        : `Moves ${first + 1} to ${last + 1}`;
    return h("li", {}, h("span", {}, which), " ", h("b", {}, `+${cost}`));
  };
  const more = wasted.length - worst.length;
  return h(
    "div",
    {},
    h("h3", {}, "Where moves were lost"),
    h("ul", { class: "losses" }, ...worst.sort((a, b) => a.first - b.first).map(line)),
    more > 0 && faint(`and ${counted(more, "more place")}`),
  );
}

interface Extras {
  isRecord: boolean;
  best: Best | null;
  /** The latest win of this puzzle and level. */
  last: Win | undefined;
  /** Missing while the game is being reviewed. */
  wasted: Waste[] | undefined;
}

export function result(
  board: Board,
  status: Status,
  { isRecord, best, last, wasted }: Extras,
): HTMLElement {
  const { earned_stars: stars = 1, hints = 0, repeated, moves_per_second } = status.score ?? {};
  // An old game that is opened again is not the latest win.
  const isLast = !repeated && last && Math.abs(last.milliseconds - status.milliseconds) < 1;
  const figures = speed(moves_per_second, isLast ? last : undefined);
  const star = (place: number): HTMLElement =>
    h("span", { class: place <= stars ? "earned" : "" }, icon("star"));
  const notes = [
    isRecord && "A new record.",
    hints > 0 && `With ${counted(hints, "hint")}.`,
    repeated && "You had won this board before.",
  ]
    .filter(Boolean)
    .join(" ");
  return h(
    "section",
    // It may scroll, so keys must be able to reach it.
    { class: "card result", "aria-label": "Result", tabindex: 0 },
    h(
      "div",
      { class: "stars", role: "img", "aria-label": `${stars} of 3 stars` },
      ...[1, 2, 3].map(star),
    ),
    h("h2", {}, verdict(status)),
    notes && h("p", {}, notes),
    figures && h("p", {}, figures),
    best && faint(records(board, best)),
    wasted ? wasted.length > 0 && losses(board, wasted) : faint("Looking for lost moves…"),
  );
}
