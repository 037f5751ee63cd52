/** A game, with the clock, the solver and the storage that the library leaves to a front end. */

import { type Board, type Finding, Game, type Move, type Status, type Step } from "../engine.js";
import { type Depth, Search } from "../search.js";
import { watch } from "../storage.js";
import { withoutFlags } from "../words.js";
import { FOLLOWED, gameKey, loadGame, saveGame, updateProfile } from "./saves.js";

/** A player who moves faster than this is not waiting for a plan. */
const PAUSE_MS = 250;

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
  #pause = 0;

  /** A followed game has its guide on, and neither a clock nor a score. */
  constructor(start: Board, kind: "play" | "follow", signal: AbortSignal) {
    this.start = start;
    this.#isFollowing = kind === "follow";
    this.#key = this.#isFollowing ? FOLLOWED : gameKey(start);
    const saved = loadGame(this.#key);
    this.game = saved?.start().id === start.id ? saved : Game.begin(start);
    if (this.#isFollowing) this.game.setGuided(true);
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
    signal.addEventListener("abort", () => {
      clearTimeout(this.#pause);
      leave();
    });
    watch(this.#key, signal, () => this.#adoptSave());
  }

  /** Sets the clock and the solver going, once `onChange` is set. */
  begin(): void {
    this.#tick();
    const isAtStart = this.game.board().id === this.start.id;
    if (!this.#isFollowing && !this.game.status().par?.proved) {
      void this.#parSearch.start(this.start, "full", (finding) => this.#take(this.start, finding));
    }
    if (this.#isFollowing ? isAtStart || !this.game.status().left : !isAtStart) this.#plan();
    this.onChange();
  }

  status(): Status {
    this.#tick();
    return this.game.status();
  }

  /** The moves to show: the guide's, or the hint that was asked for. */
  steps(most: number): Step[] {
    if (this.game.status().guided) return this.game.guide(most);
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
    const { won, left } = this.game.status();
    if (won && !this.#isFollowing)
      this.isRecord = updateProfile((profile) => profile.record(this.game));
    // Someone may be some moves ahead in another game, so a plan that they follow must hold still.
    this.#moved(this.#isFollowing && (left?.length ?? 0) < (before.left?.length ?? 0));
    return true;
  }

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
    this.game.setGuided(!this.game.status().guided);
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
    if (this.game.board().id !== this.start.id) this.#plan();
    this.save();
    this.onChange();
  }

  #moved(keepsPlan = false): void {
    this.#wantsHint = false;
    this.search.stop();
    clearTimeout(this.#pause);
    if (!keepsPlan && this.game.status().guided) this.#plan();
    else if (!keepsPlan) this.#pause = window.setTimeout(() => this.#plan(), PAUSE_MS);
    this.save();
    this.onChange();
  }

  #plan(depth?: Depth): void {
    clearTimeout(this.#pause);
    const { left, guided } = this.game.status();
    if (left?.proved || this.obstacle) return;
    const board = this.game.board();
    void this.search.start(
      board,
      depth ?? (guided || this.#wantsHint ? "full" : "glance"),
      (finding) => this.#take(board, finding),
    );
  }

  #take(asked: Board, finding: Finding): void {
    if (finding.status === "solved") this.game.offer(asked, finding.plan);
    if (finding.status === "unsolvable")
      this.obstacle = "This board has no solution. Edit it to see why, and the likely slip.";
    if (finding.status === "unknown") this.obstacle = `No plan: ${withoutFlags(finding.error)}.`;
  }

  /** The clock runs from the first move to the last, while the page is in view. */
  #tick(): void {
    const now = performance.now();
    if (this.#tickedAt !== undefined) this.game.addTime(now - this.#tickedAt);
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
