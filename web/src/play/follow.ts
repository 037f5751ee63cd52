/** Follow: the next few moves, for someone who makes them in another game. */

import { stepMarks } from "../board/marks.js";
import type { Board } from "../engine.js";
import { isAssumed } from "../presets.js";
import { title } from "../puzzles.js";
import { loadReader } from "../reader/load.js";
import { go } from "../route.js";
import { keepCut, recallCut } from "../solve/shot.js";
import { button, enable } from "../ui/controls.js";
import { faint, group, h, shortcuts } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { capital, moveCount, movesLeft, stepName } from "../words.js";
import { Cards } from "./cards.js";
import { obstacle } from "./obstacle.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

const MARKED_SLIDES = 3;
const MARKED_PRESSES = 4096;

export function followScreen(start: Board, signal: AbortSignal): HTMLElement {
  const session = new Session(start, "follow", signal);
  const table = new Table(session, signal);
  const isFlip = start.puzzle === "flip";

  const cards = new Cards(session.advance);
  const next = button("Next", () => session.advance(1), { icon: "next", kind: "primary" });
  const back = button("Back", () => session.undo(), { icon: "back" });
  const again = button("Start again", () => session.restart(), { icon: "restart", kind: "bare" });
  const cut = recallCut(start);
  const edit = (): void => {
    keepCut(session.game.board(), cut);
    go("solve", session.game.board());
  };
  const longer = button("Search longer", () => session.toggleLongSearch(), { kind: "quiet" });
  const [heading, place, note] = [h("h1"), faint(), faint()];

  function drawNote(): void {
    const { scout, steps } = session;
    const { won, moves } = session.status();
    const stage = scout.search.progress?.stage ?? "searching";
    const slip = isAssumed(start)
      ? "The wiring is a guess. If your game differs, choose Edit, then Wiring."
      : `${isFlip ? "Pressed something else?" : "Moved another tile?"} Tap it on the board.`;
    note.textContent =
      (won && `That took ${moveCount(start, moves)}.`) ||
      (scout.isSearchingLong && `${capital(stage)}… These cards will stay.`) ||
      (session.undoesRestart && "Started again. Back returns to where you were.") ||
      (steps.length > 0 ? slip : "");
    (longer.firstElementChild as HTMLElement).textContent = scout.isSearchingLong
      ? "Stop"
      : "Search longer";
    const isOffered = steps.length > 0 && session.game.horizon() !== undefined;
    if (!isOffered && document.activeElement === longer) next.focus();
    longer.hidden = !isOffered;
  }

  function draw(): void {
    const { left, won, moves } = session.status();
    const [board, { steps, scout }] = [session.game.board(), session];
    // Only a proved plan can never change, so only then are all its presses shown.
    const presses = isFlip && left?.proved && steps[0] ? session.game.guide(MARKED_PRESSES) : steps;
    table.draw(board, stepMarks(board, isFlip ? presses : steps.slice(0, MARKED_SLIDES)));
    enable(next, steps.length > 0);
    enable(back, moves > 0 || session.undoesRestart);
    enable(again, moves > 0);
    place.textContent = moves > 0 ? `${title(start)} · ${moves} done` : title(start);
    heading.textContent =
      (won && "Solved") ||
      (steps[0] && left && movesLeft(board, left)) ||
      (scout.isUnsolvable && "No solution") ||
      (scout.fault ? "No plan yet" : "Planning…");
    drawNote();

    const finish = group(
      "finish",
      h("p", {}, icon("check"), "All done"),
      moves > 0 && button("Start again", () => session.restart()),
    );
    again.hidden = won;
    const otherwise = won ? finish : obstacle(session);
    if (!cards.draw(board, steps, otherwise)) return;
    table.view.revealNext();
    const names = capital(steps.map((step) => stepName(board, step)).join(", then "));
    announce([names || otherwise?.firstChild?.textContent, heading.textContent].join(". "));
  }

  session.onChange = draw;
  session.onProgress = (): void => void (session.scout.isSearchingLong && drawNote());
  session.begin();
  shortcuts(signal, {
    n: () => session.advance(1),
    " ": () => session.advance(1),
    b: () => session.undo(),
    u: () => session.undo(),
    r: () => session.restart(),
    e: edit,
  });
  const arena = group(
    "arena follow",
    group(
      "titled",
      h("div", {}, place, heading),
      again,
      button("Edit", edit, { icon: "edit", kind: "bare" }),
    ),
    table.element,
    group("advice", cards.element, group("note", note, longer)),
    group("actions", back, next),
  );
  // Without their faces, the tiles still have their numbers.
  if (cut)
    loadReader()
      .then(({ Wardrobe }) => new Wardrobe(arena, signal).wear(start, cut))
      .catch(() => {});
  return arena;
}
