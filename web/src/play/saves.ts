/** Where games and records are kept. Each game has its own key, so two tabs lose nothing. */

import { type Board, Game, Profile } from "../engine.js";
import { forget, keep, keysUnder, recall, restore } from "../storage.js";

const GAMES = "game:";
const PLAYED = "played:";
export const FOLLOWED = "follow";

export function gameKey(start: Board): string {
  return GAMES + start.id;
}

export function loadGame(key: string): Game | undefined {
  return restore(key, Game.load);
}

export function saveGame(key: string, game: Game): void {
  keep(key, game.save());
  if (key !== FOLLOWED) keep(PLAYED + key, String(Date.now()));
}

export function forgetGame(key: string): void {
  forget(key);
  forget(PLAYED + key);
}

/** Makes the next walk through a solution begin at its first move. */
export function followAfresh(): void {
  forget(FOLLOWED);
}

/** The games that are under way, the latest first. Those won or never begun are forgotten. */
export function gamesInProgress(): Game[] {
  const playedAt = (key: string): number => Number(recall(PLAYED + key));
  const keys = keysUnder(GAMES).sort((a, b) => playedAt(b) - playedAt(a));
  return keys.flatMap((key) => {
    const game = loadGame(key);
    const status = game?.status();
    if (game && status && !status.won && status.moves > 0) return [game];
    if (game) forgetGame(key);
    return [];
  });
}

export function loadProfile(): Profile {
  return restore("profile", (save) => new Profile(save)) ?? new Profile();
}

/** Reads the profile afresh first, as another tab may have changed it. */
export function updateProfile<T>(change: (profile: Profile) => T): T {
  const profile = loadProfile();
  const result = change(profile);
  keep("profile", profile.save());
  return result;
}
