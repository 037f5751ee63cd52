import type { Game } from "../engine.js";

/** Gives a game the time that passes. */
export class Clock {
  #tickedAt: number | undefined;

  get isRunning(): boolean {
    return this.#tickedAt !== undefined;
  }

  /** Counts the time so far. It then runs if it may, from the first move to the last. */
  tick(game: Game, mayRun: boolean): void {
    const now = performance.now();
    if (this.#tickedAt !== undefined) game.add_time(now - this.#tickedAt);
    const { moves, milliseconds, won } = game.status();
    this.#tickedAt = mayRun && !won && (moves > 0 || milliseconds > 0) ? now : undefined;
  }
}
