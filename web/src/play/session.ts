/** A game, with the clock, the solver and the storage that the library leaves to a front end. */

import { type Board, Game, type Move, type Status, type Step } from "../engine.js";
import { watch } from "../storage.js";
import { BestMoves } from "./best.js";
import { Clock } from "./clock.js";
import * as saves from "./saves.js";
import { Scout } from "./scout.js";

const GUIDED_STEPS = 4;

export class Session {
  game: Game;
  readonly start: Board;
  readonly kind: saves.Kind;
  readonly scout: Scout;
  /** The moves on show: the guide's, or a hint. */
  steps: Step[] = [];
  /** The best moves besides the first of those. */
  asGood: Step[] = [];
  isRecord = false;
  wantsHint = false;
  onChange = (): void => {};
  onProgress = (): void => {};
  readonly #signal: AbortSignal;
  readonly #key: string;
  readonly #clock = new Clock();
  readonly #best: BestMoves;
  /** The best presses give a whole solution away, so they wait for a second request. */
  #wantsEveryPress = false;
  #playedAt: number;
  /** Another tab has the game in hand, so this one only mirrors it. */
  #isMirror = false;
  #isPaused = false;
  #onReady: (() => void) | undefined;

  /** A followed game has its guide on, and neither a clock nor a score. */
  constructor(start: Board, kind: saves.Kind, signal: AbortSignal) {
    this.start = start;
    this.kind = kind;
    this.#signal = signal;
    this.#key = saves.keyOf(kind, start);
    this.game = saves.loadGame(this.#key) ?? Game.begin(start);
    this.#playedAt = saves.playedAt(this.#key) || Date.now();
    if (kind === "follow") this.game.set_guided(true);
    this.#best = new BestMoves(signal, () => this.#update());
    this.scout = new Scout(signal, {
      onPlan: (board, { plan }) => {
        const fits = this.game.offer(board, plan);
        // Taking in a long plan and drawing it are each work enough for one pause.
        if (fits) setTimeout(() => this.#update());
        return fits;
      },
      onProgress: () => this.onProgress(),
      onEnd: () => this.#update(),
    });

    const leave = (): void => {
      if (this.#clock.isRunning && !this.#catchUp()) this.#save();
      this.#clock.tick(this.game, false);
    };
    const resume = (): void => {
      this.#catchUp();
      this.#isMirror = false;
      this.retry();
    };
    const onVisibility = (): void => (document.hidden ? leave() : resume());
    document.addEventListener("visibilitychange", onVisibility, { signal });
    for (const event of ["focus", "pageshow"]) addEventListener(event, resume, { signal });
    addEventListener("online", () => this.retry(), { signal });
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", leave);
    watch(this.#key, signal, () => {
      const theirs = saves.playedAt(this.#key);
      if (theirs >= this.#playedAt) this.#adopt();
      // A tab that had not yet heard of the last move has written over it.
      else if (theirs > 0) this.#save();
    });
  }

  /** Sets the clock and the solver going, once `onChange` is set. */
  begin(): void {
    this.#update();
  }

  status(): Status {
    const isWatched = !document.hidden && !this.#isMirror && !this.#signal.aborted;
    this.#clock.tick(this.game, this.kind === "play" && isWatched && !this.#isPaused);
    return this.game.status();
  }

  get isTimed(): boolean {
    return this.#clock.isRunning;
  }

  /** Whether an undo would go back to before a restart. */
  get undoesRestart(): boolean {
    return this.game.status().moves === 0 && saves.canUndoRestart(this.#key);
  }

  /** Says whether the move was legal. */
  play(move: Move): boolean {
    return this.#move(() => {
      try {
        this.game.play(move);
        return true;
      } catch {
        return false;
      }
    });
  }

  /** Makes the first `moves` of those on show. */
  readonly advance = (moves: number): void => {
    const steps = this.steps.slice(0, moves);
    this.#move(() => {
      for (const { move } of steps) this.game.play(move);
      return steps.length > 0;
    });
  };

  redo(): void {
    this.#move(() => this.game.redo());
  }

  undo(): void {
    this.#act(() => {
      if (this.undoesRestart) return this.#undoRestart();
      return this.kind === "follow" ? this.game.step_back() : this.game.undo();
    });
  }

  restart(): void {
    this.#act(() => {
      if (this.game.status().moves === 0) return false;
      saves.keepBeforeRestart(this.#key, this.game);
      this.game.restart();
      this.scout.stop();
      this.isRecord = false;
      return true;
    });
  }

  askForHint(): void {
    this.#help(() => {
      this.wantsHint = true;
      this.#wantsEveryPress = this.steps.length > 0;
    });
  }

  countHint(): void {
    this.#help(() => this.game.hint());
  }

  toggleGuide(): void {
    this.#help(() => this.game.set_guided(!this.game.status().guided));
  }

  /** Calls `act` once there is a plan to watch, unless a move comes first. */
  awaitPlan(act: () => void): void {
    this.#help(() => {
      this.#onReady = act;
    });
  }

  /** Stops or starts the clock, and saves. */
  pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#update();
  }

  /** Starts a long search for a shorter way, or ends it. */
  toggleLongSearch(): void {
    const horizon = this.game.horizon();
    this.#isMirror = false;
    if (this.scout.isSearchingLong) this.scout.stop(horizon);
    else if (horizon) this.scout.searchLong(horizon);
    this.#update();
  }

  retry(): void {
    this.scout.forgive();
    this.#update();
  }

  #undoRestart(): boolean {
    const earlier = saves.loadBeforeRestart(this.#key);
    if (!earlier) return false;
    saves.forgetBeforeRestart(this.#key);
    earlier.add_time(Math.max(0, this.status().milliseconds - earlier.status().milliseconds));
    this.#replace(earlier);
    return true;
  }

  /** Going back to before a restart would forget the help, so that is no longer offered. */
  #help(ask: () => void): void {
    this.#act(() => {
      saves.forgetBeforeRestart(this.#key);
      ask();
      return true;
    });
  }

  #move(make: () => boolean): boolean {
    return this.#act(() => {
      if (!make()) return false;
      if (this.kind === "play" && this.game.status().won)
        this.isRecord = saves.updateProfile((profile) => profile.record(this.game));
      return true;
    });
  }

  /** Every action passes here. One aimed at a board that another tab has changed is dropped. */
  #act(change: () => boolean): boolean {
    if (this.#catchUp()) return false;
    this.status();
    this.wantsHint = this.#wantsEveryPress = false;
    this.#onReady = undefined;
    const hasChanged = change();
    if (hasChanged) this.#playedAt = Math.max(Date.now(), this.#playedAt + 1);
    this.#isMirror = false;
    this.retry();
    return hasChanged;
  }

  /** Settles what is on show, saves it, draws it, and puts the solver to work. */
  #update(): void {
    if (this.#signal.aborted || this.#catchUp()) return;
    const { guided, won, plan_ready, par } = this.status();
    const isShowing = !this.#isMirror && (guided || this.wantsHint);
    const steps = isShowing ? this.game.show(guided ? GUIDED_STEPS : 1) : this.game.shown();
    this.steps = steps.slice(0, GUIDED_STEPS);
    this.asGood = isShowing && this.kind === "play" ? this.#otherBestMoves() : [];
    if (!this.#isMirror) this.#save();
    this.onChange();
    if (this.#isMirror) return;

    const onReady = this.#onReady;
    if (plan_ready) this.#onReady = undefined;
    const isWaiting = (isShowing && steps.length === 0) || this.#onReady;
    const horizon = isWaiting || steps.length > 0 ? this.game.horizon() : undefined;
    this.scout.serve({
      urgent: isWaiting ? (won && this.#onReady ? this.start.id : horizon) : undefined,
      par: this.kind === "play" && !par?.proved ? this.start.id : undefined,
      horizon,
    });
    if (plan_ready) onReady?.();
  }

  /** Beside a move that is proved best, those that are as good, once they are known. */
  #otherBestMoves(): Step[] {
    const [next] = this.steps;
    if (!next || !this.game.status().left?.proved) return [];
    const { id, puzzle } = this.game.board();
    const plan = this.#best.of(id);
    if (!plan || !this.game.offer(id, plan) || (puzzle === "flip" && !this.#wantsEveryPress))
      return [];
    const isOther = ({ move }: Step): boolean => JSON.stringify(move) !== JSON.stringify(next.move);
    return this.game.best_moves()?.filter(isOther) ?? [];
  }

  #save(): void {
    this.status();
    saves.saveGame(this.#key, this.game, this.#playedAt);
  }

  /** Takes what another tab has done and this one has not heard of, and says if there was any. */
  #catchUp(): boolean {
    return saves.playedAt(this.#key) > this.#playedAt && this.#adopt();
  }

  #adopt(): boolean {
    const [saved, playedAt] = [saves.loadGame(this.#key), saves.playedAt(this.#key)];
    if (!saved) return false;
    this.#isMirror = playedAt > this.#playedAt || !document.hasFocus();
    this.#playedAt = playedAt;
    if (this.#isMirror) this.#replace(saved);
    else this.game = saved;
    this.steps = saved.shown().slice(0, GUIDED_STEPS);
    this.asGood = [];
    this.onChange();
    return true;
  }

  #replace(game: Game): void {
    this.scout.stop();
    this.#clock.tick(this.game, false);
    this.game.free();
    this.game = game;
    this.isRecord = this.wantsHint = false;
  }
}
