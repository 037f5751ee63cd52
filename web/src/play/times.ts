/** For speedsolvers: finished times, their averages, and the list of the latest wins. */

import type { Average, Board, Level, Win } from "../engine.js";
import { sheet } from "../ui/controls.js";
import { faint, h } from "../ui/dom.js";
import { clock } from "../words.js";
import { loadProfile } from "./saves.js";

/** Cut to a hundredth of a second. */
export function stopwatch(time: Average | null | undefined): string {
  if (typeof time !== "number") return time ?? "";
  return `${clock(time)}.${String(Math.floor(time / 10) % 100).padStart(2, "0")}`;
}

/** The pace of a win, and the averages that it ends if it is the `last` of a history. */
export function speed(pace: number | null | undefined, last: Win | undefined): string {
  const parts = [
    pace && `${pace.toFixed(2)} moves a second`,
    last?.average_of_5 && `Ao5 ${stopwatch(last.average_of_5)}`,
    last?.average_of_12 && `Ao12 ${stopwatch(last.average_of_12)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function row(name: string, ...cells: string[]): HTMLElement {
  return h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell)));
}

function winRow(win: Win): HTMLElement {
  return row(
    String(win.number),
    (win.hints > 0 ? "*" : "") + stopwatch(win.milliseconds),
    stopwatch(win.average_of_5),
    stopwatch(win.average_of_12),
    String(win.moves),
    win.moves_per_second?.toFixed(2) ?? "",
  );
}

export function showTimes(board: Board, level: Level | null): void {
  const profile = loadProfile();
  const best = profile.best(board, level);
  if (!best) {
    sheet("Your times", faint("Your wins will be listed here."));
    return;
  }
  const headings = ["Win", "Time", "Ao5", "Ao12", "Moves", "Moves/s"];
  const bests = [best.milliseconds, best.average_of_5, best.average_of_12].map(stopwatch);
  const table = h(
    "table",
    {},
    h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading))),
    row("Best", ...bests, String(best.moves ?? ""), ""),
    ...profile.history(board, level).map(winRow),
  );
  sheet(
    "Your times",
    // It may scroll, so keys must be able to reach it.
    h("section", { class: "times", "aria-label": "Wins", tabindex: 0 }, table),
    faint(
      "Ao5 and Ao12 average 5 and 12 wins, without the best and the worst. * had help, and is the worst.",
    ),
  );
}
