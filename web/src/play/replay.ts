/** Watching the solution, which can be paused and stepped. */

import { stepMarks } from "../board/marks.js";
import { stepCards } from "../board/steps.js";
import type { BoardView } from "../board/view.js";
import type { Playback } from "../engine.js";
import { enable, tool } from "../ui/controls.js";
import { fill, group, h, shortcuts } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { capital, stepName } from "../words.js";

const STEP_MS = 550;

/** Takes over a game's board, panel and dock until `signal` ends it; `close` asks for that. */
export function replay(
  playback: Playback,
  { view, panel, dock }: { view: BoardView; panel: HTMLElement; dock: HTMLElement },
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
    else timer = window.setInterval(tick, STEP_MS);
    draw();
  };
  const tick = (): void => {
    playback.forward();
    if (playback.left() === 0) pause();
    draw();
  };
  const [back, forward] = [step(() => playback.back()), step(() => playback.forward())];

  function draw(): void {
    const [board, steps, position] = [playback.board(), playback.upcoming(4), playback.position()];
    view.draw(board, { marks: stepMarks(board, steps.slice(0, 1)) });
    view.revealNext();
    const where = `Solution: ${position} of ${position + playback.left()}`;
    fill(panel, h("h2", {}, where), group("upcoming", stepCards(board, steps)));
    const isPaused = timer === undefined;
    const [earlier, run, later] = [
      tool("Back", "back", back),
      tool(isPaused ? "Resume" : "Pause", isPaused ? "play" : "pause", togglePause),
      tool("Step", "next", forward),
    ];
    enable(earlier, position > 0);
    for (const control of [run, later]) enable(control, steps.length > 0);
    fill(dock, group("toolbar", earlier, run, later, tool("Close", "close", close)));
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
