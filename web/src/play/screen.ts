/** Play: one game, against par. */

import { ask } from "../background.js";
import { stepMarks } from "../board/marks.js";
import { stepCards } from "../board/steps.js";
import { BoardView } from "../board/view.js";
import { type Board, edit, type Playback, type Status, type Step, type Waste } from "../engine.js";
import { aim, title } from "../puzzles.js";
import { address, go } from "../route.js";
import { button, enable, sheet, toggle, tool } from "../ui/controls.js";
import { type Child, faint, fill, group, h, shortcuts } from "../ui/dom.js";
import type { Icon } from "../ui/icons.js";
import { announce, mention } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { capital, clock, distance, levelName, moveCount, movesLeft, stepName } from "../words.js";
import { deal } from "./deal.js";
import { choosePicture, wearPicture } from "./picture.js";
import { replay } from "./replay.js";
import { result, verdict } from "./result.js";
import { loadProfile, updateProfile } from "./saves.js";
import { Session } from "./session.js";
import { table } from "./table.js";

const GUIDED_STEPS = 4;
const REVIEW_SECONDS = 6;

export class PlayScreen {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #signal: AbortSignal;
  readonly #view: BoardView;
  readonly #figures = { Moves: h("dd"), Par: h("dd"), Time: h("dd") };
  readonly #panel = group("panel");
  readonly #dock = group("dock");
  #watching: AbortController | undefined;
  #review: { stop: AbortController; wasted?: Waste[] } | undefined;
  #nextSecond = 0;
  /** What the panel shows, so that progress does not rebuild buttons under a finger. */
  #drawn = "";

  constructor(start: Board, signal: AbortSignal) {
    const session = new Session(start, "play", signal);
    this.#session = session;
    this.#signal = signal;
    this.#view = table(session, signal, () => !this.#watching);
    if (start.puzzle === "slide") wearPicture(this.#view.element);

    const { level } = session.status();
    const figures = Object.entries(this.#figures).map(([name, value]) =>
      h("div", {}, h("dt", {}, name), value),
    );
    const heading = h("div", {}, h("h1", {}, title(start)), level && faint(levelName(level)));
    const top = group("top titled", heading, h("dl", { class: "figures" }, ...figures));
    this.element = group("screen play", top, this.#view.element, this.#panel, this.#dock);

    this.#takeKeys();
    document.addEventListener("visibilitychange", () => this.#drawFigures(), { signal });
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
      e: () => go("solve", session.game.board()),
      n: () => this.#dealAnother(),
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
    this.#figures.Par.textContent =
      this.#session.obstacle && !status.par ? "none" : distance(status.par);
    this.#figures.Time.textContent = clock(status.milliseconds);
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
    const session = this.#session;
    const [board, steps] = [session.game.board(), session.steps(GUIDED_STEPS)];
    const left = steps.length > 0 && status.left;
    const won = status.won && [status.score, status.par, this.#review?.wasted];
    const drawn = JSON.stringify([
      board.id,
      steps,
      left,
      won,
      status.guided,
      session.wantsHint,
      session.obstacle,
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    this.#view.draw(board, { marks: stepMarks(board, steps.slice(0, 3)) });
    fill(
      this.#panel,
      ...(status.won ? [this.#result(status)] : this.#advice(board, status, steps)),
    );
    fill(this.#dock, ...this.#controls(status));
    this.#view.revealNext();
    const words = [
      moveCount(board, status.moves),
      steps[0] && `Next: ${stepName(board, steps[0])}`,
      session.obstacle,
    ];
    announce(status.won ? verdict(status) : words.filter(Boolean).join(". "));
  }

  #advice(board: Board, { left, guided }: Status, steps: Step[]): Child[] {
    const session = this.#session;
    if (session.obstacle && !steps[0]) return [h("p", { class: "fault" }, session.obstacle)];
    if (!steps[0] || !left) {
      const goal =
        board.goal === "custom" && button("See the goal", () => this.#showGoal(), { icon: "goal" });
      return [faint(guided || session.wantsHint ? "Planning…" : aim(board)), goal];
    }
    return [
      group("upcoming", stepCards(board, steps, session.advance)),
      faint(`${capital(stepName(board, steps[0]))}. ${movesLeft(board, left)}.`),
    ];
  }

  #result(status: Status): HTMLElement {
    const { start, isRecord } = this.#session;
    return result(start, status, {
      isRecord,
      best: loadProfile().best(start, status.level),
      wasted: this.#review?.wasted,
    });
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

  #controls({ won, moves, guided }: Status): Child[] {
    const session = this.#session;
    const more = tool("More", "more", () => this.#showMore());
    if (won) {
      const tools = [
        tool("Again", "restart", () => session.restart()),
        tool("Solution", "play", () => this.#watch()),
        more,
      ];
      return [
        group("toolbar", ...tools),
        button("New board", () => this.#dealAnother(), { kind: "primary" }),
      ];
    }
    const undo = tool("Undo", "undo", () => session.undo());
    const guide = tool("Guide", "guide", () => session.toggleGuide());
    enable(undo, moves > 0);
    guide.setAttribute("aria-pressed", String(guided));
    const [redo, hint] = [
      tool("Redo", "redo", () => session.redo()),
      tool("Hint", "hint", () => session.askForHint()),
    ];
    return [group("toolbar", undo, redo, hint, guide, more)];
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
      item("Edit the board", "edit", () => go("solve", session.game.board())),
      item("Copy link", "link", () => copy("Link", address("play", session.start))),
      isSlide && item("Picture tiles", "picture", () => choosePicture(this.#view.element)),
      item("All games", "back", () => go("play")),
    );
    const dialog = sheet(
      "This game",
      items,
      isSlide && toggle("Arrow keys move the gap", loadProfile().arrows_move_gap, setArrows),
    );
  }

  #showGoal(): void {
    const view = new BoardView({ onCell: () => {} });
    view.draw(edit(this.#session.start, { kind: "clear" }));
    view.element.className = this.#view.element.className;
    view.element.style.setProperty(
      "--picture",
      this.#view.element.style.getPropertyValue("--picture"),
    );
    sheet("The goal", faint(aim(this.#session.start)), view.element);
  }

  #dealAnother(): void {
    void deal(this.#session.start, { level: this.#session.status().level ?? "hard" }, this.#signal);
  }

  #watch(): void {
    if (!this.#session.status().plan_ready) {
      mention(this.#session.obstacle ?? "Planning…");
      this.#session.awaitPlan(() => this.#watch());
      return;
    }
    const playback = this.#session.game.playback() as Playback;
    this.#session.save();
    this.#watching = new AbortController();
    replay(
      playback,
      { view: this.#view, panel: this.#panel, dock: this.#dock },
      this.#watching.signal,
      () => {
        this.#watching?.abort();
        this.#watching = undefined;
        this.#drawn = "";
        this.#draw();
      },
    );
  }
}

function setArrows(moveGap: boolean): boolean {
  updateProfile((profile) => {
    profile.arrows_move_gap = moveGap;
  });
  return moveGap;
}
