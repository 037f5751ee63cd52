/** A game, with the clock, the solver and the storage that the library leaves to a front end. */

import { type Board, type Finding, Game, type Move, type Status, type Step } from "../engine.js";
import { Search } from "../search.js";
import { watch } from "../storage.js";
import { FOLLOWED, gameKey, loadGame, saveGame, updateProfile } from "./saves.js";

export class Session {
  game: Game;
  readonly start: Board;
  /** Seeks the way from the board as it stands. */
  readonly search: Search;
  /** Why there will be no plan. */
  obstacle: string | undefined;
  isRecord = false;
  onChange = (): void => {};
  readonly #parSearch: Search;
  readonly #key: string;
  readonly #isFollowing: boolean;
  #wantsHint = false;
  #tickedAt: number | undefined;
  #onReady: (() => void) | undefined;

  /** A followed game has its guide on, and neither a clock nor a score. */
  constructor(start: Board, kind: "play" | "follow", signal: AbortSignal) {
    this.start = start;
    this.#isFollowing = kind === "follow";
    this.#key = this.#isFollowing ? FOLLOWED : gameKey(start);
    const saved = loadGame(this.#key);
    this.game = saved?.start().id === start.id ? saved : Game.begin(start);
    if (this.#isFollowing) this.game.set_guided(true);
    this.search = new Search(signal, () => this.onChange());
    this.#parSearch = new Search(signal, () => this.onChange());

    const leave = (): void => {
      if (this.#tickedAt !== undefined) this.save();
      this.#tickedAt = undefined;
    };
    document.addEventListener(
      "visibilitychange",
      () => (document.hidden ? leave() : this.#tick()),
      { signal },
    );
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", leave);
    watch(this.#key, signal, () => this.#adoptSave());
  }

  /** Sets the clock and the solver going, once `onChange` is set. */
  begin(): void {
    this.#tick();
    const { par, left, moves, guided } = this.game.status();
    if (!this.#isFollowing && !par?.proved) {
      void this.#parSearch.start(this.start, "usual", (finding) => this.#take(this.start, finding));
    }
    if (this.#isFollowing ? moves === 0 || !left : guided) this.#plan();
    this.onChange();
  }

  status(): Status {
    this.#tick();
    return this.game.status();
  }

  /** The moves to show: the guide's, or the hint that was asked for. */
  steps(most: number): Step[] {
    const { plan_ready, guided } = this.game.status();
    if (!plan_ready) return [];
    if (guided) return this.game.guide(most);
    const hint = this.#wantsHint && this.game.hint();
    return hint ? [hint] : [];
  }

  get wantsHint(): boolean {
    return this.#wantsHint;
  }

  get isTimed(): boolean {
    return this.#tickedAt !== undefined;
  }

  /** Says whether the move was legal. */
  play(move: Move): boolean {
    const before = this.status();
    try {
      this.game.play(move);
    } catch {
      return false;
    }
    const { won, left, plan_ready } = this.game.status();
    if (won && !this.#isFollowing)
      this.isRecord = updateProfile((profile) => profile.record(this.game));
    // Someone may be some moves ahead in another game, so a plan that they follow must hold still.
    this.#moved(
      this.#isFollowing && plan_ready && (left?.length ?? 0) < (before.left?.length ?? 0),
    );
    return true;
  }

  /** Makes the first `moves` of those on show. */
  readonly advance = (moves: number): void => {
    for (const { move } of this.steps(moves)) this.play(move);
  };

  undo(): void {
    if (this.game.undo() || this.#reopen()) this.#moved();
  }

  redo(): void {
    if (!this.game.redo()) return;
    if (this.status().won && !this.#isFollowing)
      updateProfile((profile) => profile.record(this.game));
    this.#moved();
  }

  restart(): void {
    this.game.restart();
    this.isRecord = false;
    this.#moved();
  }

  askForHint(): void {
    this.#wantsHint = true;
    this.game.hint();
    this.#sought();
  }

  toggleGuide(): void {
    this.game.set_guided(!this.game.status().guided);
    this.#sought();
  }

  /** Calls `act` once the plan is ready, unless a move comes first. */
  awaitPlan(act: () => void): void {
    this.#onReady = act;
    this.#sought();
  }

  searchLonger(): void {
    this.#plan("long");
    this.onChange();
  }

  save(): void {
    this.#tick();
    saveGame(this.#key, this.game);
  }

  /** The library ends a game at its goal, but a walk through a solution can step back from there. */
  #reopen(): boolean {
    if (!this.#isFollowing || !this.game.status().won) return false;
    this.game.restart();
    let moves = 0;
    while (this.game.redo()) moves += 1;
    this.game.restart();
    for (let move = 1; move < moves; move++) this.game.redo();
    return moves > 0;
  }

  #sought(): void {
    if (!this.search.isRunning) this.#plan();
    this.save();
    this.onChange();
  }

  #moved(keepsPlan = false): void {
    this.#wantsHint = false;
    this.#onReady = undefined;
    this.search.stop();
    if (!keepsPlan && this.game.status().guided) this.#plan();
    this.save();
    this.onChange();
  }

  #plan(patience: "usual" | "long" = "usual"): void {
    const [{ left, moves }, board] = [this.game.status(), this.game.board()];
    // The search for par serves the start.
    if (left?.proved || this.obstacle || (moves === 0 && !this.#isFollowing)) return;
    void this.search.start(board, patience, (finding) => this.#take(board, finding));
  }

  #take(asked: Board, finding: Finding): void {
    if (finding.status === "solved") this.game.offer(asked, finding.plan);
    if (finding.status === "unsolvable")
      this.obstacle = "This board has no solution. Edit it to see what to check.";
    if (finding.status === "unknown") this.obstacle = `No plan: ${finding.cause}.`;
    if (!this.game.status().plan_ready) return;
    this.#onReady?.();
    this.#onReady = undefined;
  }

  /** The clock runs from the first move to the last, while the page is in view. */
  #tick(): void {
    const now = performance.now();
    if (this.#tickedAt !== undefined) this.game.add_time(now - this.#tickedAt);
    const { moves, milliseconds, won } = this.game.status();
    const runs = !this.#isFollowing && !won && !document.hidden && (moves > 0 || milliseconds > 0);
    this.#tickedAt = runs ? now : undefined;
  }

  /** Another tab has moved in the same game. */
  #adoptSave(): void {
    const saved = loadGame(this.#key);
    if (saved?.start().id !== this.start.id) return;
    this.game = saved;
    this.#tickedAt = undefined;
    this.onChange();
  }
}
