/** Follow: the next few moves, for someone who makes them in another game. */

import { stepMarks } from "../board/marks.js";
import { stepCards } from "../board/steps.js";
import type { Board } from "../engine.js";
import { title } from "../puzzles.js";
import { go } from "../route.js";
import { button, enable } from "../ui/controls.js";
import { faint, fill, group, h, shortcuts } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Meter } from "../ui/meter.js";
import { announce } from "../ui/notices.js";
import { capital, moveCount, movesLeft, stepName } from "../words.js";
import { Session } from "./session.js";
import { table } from "./table.js";

const CARDS = 4;
const MARKED_SLIDES = 3;
const MARKED_PRESSES = 1024;

export function followScreen(start: Board, signal: AbortSignal): HTMLElement {
  const session = new Session(start, "follow", signal);
  const view = table(session, signal);
  const isFlip = start.puzzle === "flip";

  const { advance } = session;
  const next = button("Next", () => advance(1), { icon: "next", kind: "primary" });
  const back = button("Back", () => session.undo(), { icon: "back" });
  const fix = button("Edit", () => go("solve", session.game.board()), { icon: "edit" });
  const longer = button("Search for a shorter way", () => session.searchLonger(), {
    kind: "quiet",
  });
  const meter = new Meter(() => {
    session.search.stop();
    draw();
  });
  const [heading, cards, advice] = [h("h1"), group("upcoming large"), faint()];
  const slip = `${isFlip ? "Pressed something else? Tap that on the board" : "Moved another tile? Tap it on the board"}, and the plan adapts.`;
  let spoken = "";

  function draw(): void {
    const { left, won, moves } = session.status();
    const board = session.game.board();
    const steps = session.steps(isFlip ? MARKED_PRESSES : CARDS);
    view.draw(board, { marks: stepMarks(board, isFlip ? steps : steps.slice(0, MARKED_SLIDES)) });
    meter.show(session.search);
    longer.hidden = session.search.isRunning || left?.proved === true || Boolean(session.obstacle);
    enable(next, steps.length > 0);
    enable(back, moves > 0);

    const toGo = steps[0] && left && movesLeft(board, left);
    heading.textContent = won
      ? "Solved"
      : toGo || (session.obstacle ? "No way from here" : "Planning…");
    advice.textContent = session.obstacle ?? (won ? `That took ${moveCount(board, moves)}.` : slip);
    const names = steps.slice(0, CARDS).map((step) => stepName(board, step));
    const words = [capital(names.join(", then ")), heading.textContent].filter(Boolean).join(". ");
    if (words === spoken) return;
    spoken = words;
    fill(
      cards,
      won
        ? h("p", { class: "finish" }, icon("check"), "All done")
        : stepCards(board, steps.slice(0, CARDS), advance),
    );
    view.revealNext();
    announce(words);
  }

  session.onChange = draw;
  session.begin();
  shortcuts(signal, {
    n: () => advance(1),
    " ": () => advance(1),
    b: () => session.undo(),
    u: () => session.undo(),
    e: () => fix.click(),
  });
  return group(
    "screen follow",
    group("top titled", h("div", {}, faint(title(start)), heading), fix),
    view.element,
    group("panel", cards, advice, meter.element, longer),
    group("dock pair", back, next),
  );
}
