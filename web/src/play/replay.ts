/** Watching the solution, which can be paused and stepped. */

import { stepMarks } from "../board/marks.js";
import type { Playback } from "../engine.js";
import { enable, tool } from "../ui/controls.js";
import { fill, group, h, shortcuts } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { capital, stepName } from "../words.js";
import { Cards } from "./cards.js";
import type { Table } from "./table.js";

const STEP_MS = 550;

/** Takes over a game's board, advice and actions until `signal` ends it; `close` asks for that. */
export function replay(
  playback: Playback,
  { table, advice, actions }: { table: Table; advice: HTMLElement; actions: HTMLElement },
  signal: AbortSignal,
  close: () => void,
): void {
  let timer: number | undefined;
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
  };
  const step = (go: () => void) => (): void => {
    pause();
    go();
    draw();
  };
  const togglePause = (): void => {
    if (timer !== undefined) pause();
    else if (playback.left() > 0) timer = window.setInterval(tick, STEP_MS);
    draw();
  };
  const tick = (): void => {
    playback.forward();
    if (playback.left() === 0) pause();
    draw();
  };
  const [back, forward] = [step(() => playback.back()), step(() => playback.forward())];

  const [cards, heading] = [new Cards(), h("h2")];
  const [earlier, run, later] = [
    tool("Back", "back", back),
    tool("Pause", "pause", togglePause),
    tool("Step", "next", forward),
  ];
  fill(advice, cards.element, group("note", heading));
  fill(actions, group("toolbar", earlier, run, later, tool("Close", "close", close)));

  function draw(): void {
    const [board, steps, position] = [playback.board(), playback.upcoming(4), playback.position()];
    table.draw(board, stepMarks(board, steps.slice(0, 1)));
    table.view.revealNext();
    cards.draw(board, steps);
    const where = `Solution: ${position} of ${position + playback.left()}`;
    heading.textContent = where;
    const isPaused = timer === undefined;
    const label = isPaused ? "Resume" : "Pause";
    // A click is lost if what it began on is replaced.
    if (run.textContent !== label)
      run.replaceChildren(icon(isPaused ? "play" : "pause"), h("span", {}, label));
    enable(earlier, position > 0);
    for (const control of [run, later]) enable(control, steps.length > 0);
    if (isPaused)
      announce(
        [where, ...steps.slice(0, 1).map((next) => capital(stepName(board, next)))].join(". "),
      );
  }

  shortcuts(signal, {
    ArrowLeft: back,
    ArrowRight: forward,
    h: back,
    l: forward,
    " ": togglePause,
    Escape: close,
    s: close,
  });
  signal.addEventListener("abort", pause);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) draw();
  else togglePause();
}
