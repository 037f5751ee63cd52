/** Where games and records are kept. Each board has its own key, so two tabs lose nothing. */

import { type Board, Game, Profile } from "../engine.js";
import { forget, keep, keysUnder, recall, restore } from "../storage.js";

/** A game against par, or a walk through a solution. */
export type Kind = "play" | "follow";

const FOLDERS: Record<Kind, string> = { play: "game:", follow: "follow:" };
/** The game as it was before a restart. */
const BEFORE = "before:";
/** The page's own keys lead the library's, so that listing games need not replay them. */
const HEADER = /^\{"played":(\d+),"open":(true|false),/;
/** The first release kept each game's time under this prefix, and one walk under this key. */
const [OLD_TIME, OLD_WALK] = ["played:", "follow"];

export function keyOf(kind: Kind, start: Board): string {
  return FOLDERS[kind] + start.id;
}

export function kindOf(key: string): Kind {
  return key.startsWith(FOLDERS.follow) ? "follow" : "play";
}

export function loadGame(key: string): Game | undefined {
  return restore(key, Game.load);
}

/** When the player last acted in a saved game. Of two tabs' versions, the later one stands. */
export function playedAt(key: string): number {
  return Number(HEADER.exec(recall(key) ?? "")?.[1] ?? recall(OLD_TIME + key));
}

export function isUnderWay(game: Game): boolean {
  const { won, moves } = game.status();
  return !won && moves > 0;
}

export function saveGame(key: string, game: Game, played: number): void {
  const isOpen = isUnderWay(game) || canUndoRestart(key);
  keep(key, `{"played":${played},"open":${isOpen},${game.save().slice(1)}`, () => makeRoom(key));
}

function latestFirst(isOpen: boolean): string[] {
  const keys = Object.values(FOLDERS).flatMap(keysUnder);
  return keys
    .filter((key) => (HEADER.exec(recall(key) ?? "")?.[2] !== "false") === isOpen)
    .map((key) => ({ key, played: playedAt(key) }))
    .sort((a, b) => b.played - a.played)
    .map(({ key }) => key);
}

/** Gives up the older half of the games that are over or not begun, and says if there were any. */
function makeRoom(wanted: string): boolean {
  const spare = latestFirst(false).filter((key) => key !== wanted);
  spare.slice(spare.length >> 1).forEach(forgetGame);
  return spare.length > 0;
}

/** The keys of the games that may be under way. */
export function openGames(): string[] {
  return latestFirst(true);
}

/** Returns a function that brings the game back, unless it has been begun again. */
export function forgetGame(key: string): () => void {
  const parts = [key, BEFORE + key, OLD_TIME + key].map((part) => [part, recall(part)] as const);
  for (const [part] of parts) forget(part);
  return () => {
    if (recall(key) !== null) return;
    for (const [part, value] of parts) if (value !== null) keep(part, value);
  };
}

export function keepBeforeRestart(key: string, game: Game): void {
  keep(BEFORE + key, game.save(), () => makeRoom(key));
}

export function canUndoRestart(key: string): boolean {
  return recall(BEFORE + key) !== null;
}

export function loadBeforeRestart(key: string): Game | undefined {
  return loadGame(BEFORE + key);
}

export function forgetBeforeRestart(key: string): void {
  forget(BEFORE + key);
}

/** Gives the first release's one walk the key of its board. */
export function migrateSaves(): void {
  const walk = loadGame(OLD_WALK);
  if (!walk) return;
  const key = keyOf("follow", walk.start());
  if (recall(key) === null && keep(key, walk.save())) forget(OLD_WALK);
  walk.free();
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
