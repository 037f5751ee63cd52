/** Loads the engine, and shows the screen that the address names. */

import { startWorker } from "./background.js";
import { canRunEngine, downloadModule } from "./download.js";
import { type Board, init, template } from "./engine.js";
import { followScreen } from "./play/follow.js";
import { menuScreen } from "./play/menu.js";
import { migrateSaves } from "./play/saves.js";
import { PlayScreen } from "./play/screen.js";
import { keepOffline } from "./release.js";
import { address, currentView, go, linkedBoard, settle, type View } from "./route.js";
import { hearImages } from "./solve/images.js";
import { SolveScreen } from "./solve/screen.js";
import { button } from "./ui/controls.js";
import { fill, group, h, shortcuts } from "./ui/dom.js";
import { showHelp } from "./ui/help.js";
import { notify } from "./ui/notices.js";
import { capital, causeOf } from "./words.js";

declare const MODULE_URL: string;

const main = document.querySelector("main") as HTMLElement;
let leaving = new AbortController();
let linkFault: HTMLElement | undefined;
let solve: SolveScreen | undefined;

function drawNavigation(current: View): void {
  const link = (view: View): HTMLElement => {
    const isCurrent = (view === "play") === (current === "play");
    const element = h(
      "a",
      { href: address(view), "aria-current": isCurrent && "page" },
      capital(view),
    );
    element.onclick = (event): void => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(view);
    };
    return element;
  };
  const help = button("Help", showHelp, { icon: "help", kind: "bare" });
  fill(
    document.querySelector("nav") as HTMLElement,
    group("choice", link("solve"), link("play")),
    help,
  );
}

function screenFor(view: View, board: Board | undefined, signal: AbortSignal): HTMLElement {
  solve = undefined;
  if (view === "play") return board ? new PlayScreen(board, signal).element : menuScreen(signal);
  if (view === "follow" && board) return followScreen(board, signal);
  solve = new SolveScreen(board, signal);
  return solve.element;
}

/** An image that is pasted or dropped on any screen opens in Solve. */
function openImage(file: File): void {
  if (!solve) go("solve");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  solve?.openImage(file);
}

function route(): void {
  leaving.abort();
  leaving = new AbortController();
  linkFault?.remove();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const view = currentView();
  let board: Board | undefined;
  try {
    board = linkedBoard();
  } catch (error) {
    linkFault = notify(`This link could not be opened: ${causeOf(error)}.`);
    settle(view);
  }
  document.title = `${capital(view)} · Tilewise`;
  drawNavigation(view);
  main.replaceChildren(screenFor(view, board, leaving.signal));
  shortcuts(leaving.signal, { "?": showHelp });
}

function refuse(cause: string, retry?: () => void): void {
  const again = retry && button("Try again", retry, { kind: "primary" });
  const words = [h("h1", {}, "Tilewise could not start"), h("p", {}, `${capital(cause)}.`)];
  fill(main, group("stack stalled", ...words, again));
  again?.focus();
}

async function start(isRetry = false): Promise<void> {
  try {
    const module = await downloadModule(MODULE_URL, "the solver", isRetry);
    startWorker(module);
    await init(module);
  } catch (error) {
    const waiting = new AbortController();
    const retry = (): void => {
      waiting.abort();
      fill(main, h("p", { class: "waiting" }, "Loading the solver…"));
      void start(true);
    };
    addEventListener("online", retry, { signal: waiting.signal });
    refuse(causeOf(error), retry);
    return;
  }
  // The first calls compile much of the engine, so they get a pause of their own.
  migrateSaves();
  template({ puzzle: "fifteen" });
  await new Promise((resume) => setTimeout(resume));
  addEventListener("popstate", () => {
    route();
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  });
  hearImages(openImage);
  route();
  // Where service workers are blocked, or there is no network, the page works as it is.
  keepOffline().catch(() => {});
}

if (canRunEngine()) start().catch((error) => refuse(causeOf(error), () => location.reload()));
else refuse("this browser lacks WebAssembly with vector instructions, or has it turned off");
