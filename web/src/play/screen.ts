/** Play: one game, against par. */

import { ask } from "../background.js";
import { stepMarks, withOtherMoves } from "../board/marks.js";
import { hasOwnGoal } from "../board/tiles.js";
import { BoardView } from "../board/view.js";
import { type Board, edit, type Status, type Step, type Waste } from "../engine.js";
import { aim, title } from "../puzzles.js";
import { address, go } from "../route.js";
import { button, enable, sheet, toggle, tool } from "../ui/controls.js";
import { faint, fill, group, h, shortcuts } from "../ui/dom.js";
import type { Icon } from "../ui/icons.js";
import { announce, mention } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { capital, clock, distance, levelName, moveCount, movesLeft, stepName } from "../words.js";
import { Cards } from "./cards.js";
import { deal } from "./deal.js";
import { obstacle } from "./obstacle.js";
import { choosePicture, wearPicture } from "./picture.js";
import { replay } from "./replay.js";
import { result, verdict } from "./result.js";
import { loadProfile, updateProfile } from "./saves.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { showTimes, stopwatch } from "./times.js";

const MARKED_STEPS = 3;
const MOST_NAMED = 2;
const REVIEW_SECONDS = 6;

export class PlayScreen {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #signal: AbortSignal;
  readonly #table: Table;
  readonly #cards: Cards;
  readonly #figures = { Moves: h("dd"), Par: h("dd"), Time: h("dd") };
  readonly #note = faint();
  readonly #advice = group("advice");
  readonly #actions = group("actions");
  readonly #undo = tool("Undo", "undo", () => this.#session.undo());
  readonly #redo = tool("Redo", "redo", () => this.#session.redo());
  readonly #guide = tool("Guide", "guide", () => this.#session.toggleGuide());
  #watching: AbortController | undefined;
  #review: { stop: AbortController; wasted?: Waste[] } | undefined;
  #nextSecond = 0;
  /** What is laid out, so that news from the solver does not rebuild buttons under a finger. */
  #phase: "playing" | "won" | undefined;
  #drawnResult = "";

  constructor(start: Board, signal: AbortSignal) {
    const session = new Session(start, "play", signal);
    this.#session = session;
    this.#signal = signal;
    this.#table = new Table(session, signal);
    this.#cards = new Cards(session.advance);
    if (start.puzzle === "slide") wearPicture(this.#table.view.element);

    const { level } = session.status();
    const figures = Object.entries(this.#figures).map(([name, value]) =>
      h("div", {}, h("dt", {}, name), value),
    );
    const heading = h("div", {}, h("h1", {}, title(start)), level && faint(levelName(level)));
    const top = group("titled", heading, h("dl", { class: "figures" }, ...figures));
    this.element = group("arena play", top, this.#table.element, this.#advice, this.#actions);

    this.#takeKeys();
    signal.addEventListener("abort", () => {
      clearTimeout(this.#nextSecond);
      this.#watching?.abort();
      this.#review?.stop.abort();
    });
    session.onChange = (): void => this.#draw();
    session.begin();
  }

  #takeKeys(): void {
    const session = this.#session;
    const keys: Record<string, () => void> = {
      u: () => session.undo(),
      y: () => session.redo(),
      r: () => session.restart(),
      i: () => session.askForHint(),
      g: () => session.toggleGuide(),
      s: () => this.#watch(),
      o: () => this.#showGoal(),
      e: () => this.#edit(),
      n: () => this.#dealAnother(),
      t: () => this.#showTimes(),
      m: () => go("play"),
      a: () =>
        mention(
          `Arrow keys move ${setArrows(!loadProfile().arrows_move_gap) ? "the gap" : "a tile"}.`,
        ),
      " ": () => session.advance(1),
    };
    shortcuts(this.#signal, keys, () => !this.#watching);
  }

  #drawFigures(): Status {
    const status = this.#session.status();
    this.#figures.Moves.textContent = String(status.moves);
    this.#figures.Par.textContent = this.#session.scout.isUnsolvable
      ? "none"
      : distance(status.par);
    this.#figures.Time.textContent = (status.won ? stopwatch : clock)(status.milliseconds);
    clearTimeout(this.#nextSecond);
    if (this.#session.isTimed) {
      this.#nextSecond = window.setTimeout(
        () => this.#drawFigures(),
        1000 - (status.milliseconds % 1000),
      );
    }
    return status;
  }

  #draw(): void {
    const status = this.#drawFigures();
    if (this.#watching) return;
    this.#keepReview(status);
    const { game, steps, asGood } = this.#session;
    const board = game.board();
    const marks = stepMarks(board, steps.slice(0, MARKED_STEPS));
    this.#table.draw(board, withOtherMoves(marks, board, asGood));
    const phase = status.won ? "won" : "playing";
    if (phase !== this.#phase) this.#layOut(phase);
    if (status.won) this.#drawResult(status);
    else this.#drawAdvice(board, status);
  }

  #drawAdvice(board: Board, { left, guided, moves, can_redo }: Status): void {
    const session = this.#session;
    const [next] = session.steps;
    enable(this.#undo, moves > 0 || session.undoesRestart);
    enable(this.#redo, can_redo);
    this.#guide.setAttribute("aria-pressed", String(guided));
    const others = session.asGood.length > 0 ? ` As good: ${named(board, session.asGood)}.` : "";
    this.#note.textContent =
      next && left ? `${capital(stepName(board, next))}. ${movesLeft(board, left)}.${others}` : "";
    const goal =
      hasOwnGoal(board) && button("See the goal", () => this.#showGoal(), { icon: "goal" });
    const trouble = obstacle(session);
    const words = guided || session.wantsHint ? "Planning…" : aim(board);
    if (!this.#cards.draw(board, session.steps, trouble ?? group("aim", faint(words), goal)))
      return;
    this.#table.view.revealNext();
    const news = next ? `Next: ${stepName(board, next)}` : trouble?.firstChild?.textContent;
    announce([moveCount(board, moves), news].filter(Boolean).join(". "));
  }

  #drawResult(status: Status): void {
    const { start, isRecord } = this.#session;
    const wasted = this.#review?.wasted;
    const drawn = JSON.stringify([status.score, status.par, wasted, isRecord]);
    if (drawn === this.#drawnResult) return;
    this.#drawnResult = drawn;
    const profile = loadProfile();
    const [best, [last]] = [
      profile.best(start, status.level),
      profile.history(start, status.level),
    ];
    fill(this.#advice, result(start, status, { isRecord, best, last, wasted }));
    announce(verdict(status));
  }

  /** Reviews a game once it is won, and drops the review when it is restarted. */
  #keepReview({ won }: Status): void {
    if (!won) {
      this.#review?.stop.abort();
      this.#review = undefined;
    }
    if (!won || this.#review) return;
    const stop = new AbortController();
    this.#review = { stop };
    void ask("review", [this.#session.game.save(), { time_limit: REVIEW_SECONDS }], stop.signal)
      .catch(() => [])
      .then((wasted) => {
        if (!wasted) return;
        this.#review = { stop, wasted };
        this.#draw();
      });
  }

  #layOut(phase: "playing" | "won"): void {
    const session = this.#session;
    this.#phase = phase;
    this.#drawnResult = "";
    const more = tool("More", "more", () => this.#showMore());
    if (phase === "won") {
      const again = tool("Again", "restart", () => session.restart());
      const solution = tool("Solution", "play", () => this.#watch());
      const times = tool("Times", "star", () => this.#showTimes());
      const another = button("New board", () => this.#dealAnother(), { kind: "primary" });
      fill(this.#actions, group("toolbar", again, solution, times, more), another);
      return;
    }
    const hint = tool("Hint", "hint", () => session.askForHint());
    fill(this.#advice, this.#cards.element, group("note", this.#note));
    fill(this.#actions, group("toolbar", this.#undo, this.#redo, hint, this.#guide, more));
  }

  #showMore(): void {
    const session = this.#session;
    const isSlide = session.start.puzzle === "slide";
    const item = (label: string, icon: Icon, act: () => void): HTMLElement =>
      button(
        label,
        () => {
          dialog.close();
          act();
        },
        { icon },
      );
    const items = group(
      "items",
      item("Restart", "restart", () => session.restart()),
      item("New board", "plus", () => this.#dealAnother()),
      item("Watch solution", "play", () => this.#watch()),
      item("See the goal", "goal", () => this.#showGoal()),
      item("Your times", "star", () => this.#showTimes()),
      item("Edit the board", "edit", () => this.#edit()),
      item("Copy link", "link", () => copy("Link", address("play", session.start))),
      isSlide && item("Picture tiles", "picture", () => choosePicture(this.#table.view.element)),
      item("All games", "back", () => go("play")),
    );
    const dialog = sheet(
      "This game",
      items,
      isSlide && toggle("Arrow keys move the gap", loadProfile().arrows_move_gap, setArrows),
    );
  }

  #showTimes(): void {
    showTimes(this.#session.start, this.#session.status().level);
  }

  #showGoal(): void {
    const view = new BoardView({ onCell: () => {} });
    view.draw(edit(this.#session.start, { kind: "clear" }), { isGoal: true });
    view.element.className = this.#table.view.element.className;
    view.element.style.setProperty(
      "--picture",
      this.#table.view.element.style.getPropertyValue("--picture"),
    );
    sheet("The goal", faint(aim(this.#session.start)), view.element);
  }

  /** Solve shows the solution, so a look at it is help. */
  #edit(): void {
    this.#session.countHint();
    go("solve", this.#session.game.board());
  }

  #dealAnother(): void {
    void deal(this.#session.start, { level: this.#session.status().level ?? "hard" }, this.#signal);
  }

  #watch(): void {
    const session = this.#session;
    if (session.scout.isUnsolvable) mention("This board has no solution.");
    else if (!session.status().plan_ready) mention("Planning…");
    session.awaitPlan(() => {
      const playback = !this.#watching && session.game.playback();
      if (!playback) return;
      const watch = (watching?: AbortController): void => {
        this.#watching?.abort();
        this.#watching = watching;
        this.#phase = undefined;
        this.#table.takesMoves = !watching;
        session.pause(Boolean(watching));
      };
      const watching = new AbortController();
      watch(watching);
      const parts = { table: this.#table, advice: this.#advice, actions: this.#actions };
      replay(playback, parts, watching.signal, () => watch());
    });
  }
}

function named(board: Board, steps: Step[]): string {
  if (steps.length > MOST_NAMED) return `${steps.length} more that are marked`;
  return steps.map((step) => stepName(board, step)).join(", or ");
}

function setArrows(moveGap: boolean): boolean {
  updateProfile((profile) => {
    profile.arrows_move_gap = moveGap;
  });
  return moveGap;
}
