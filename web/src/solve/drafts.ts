/**
 * Where drafts are kept. A tab holds its own in `sessionStorage`, which no other tab can touch, and
 * copies it to a key in `localStorage` that only it writes. A new tab goes on from the latest copy.
 */

import { type Board, read, template } from "../engine.js";
import { settle } from "../route.js";
import { forget, keep, keysUnder, recall, restore } from "../storage.js";
import { Draft, freshState, isSameEntry, type State, toolsOf } from "./draft.js";
import { isUnsettled, recallCut } from "./shot.js";
import { keepInTab, recallInTab } from "./tab.js";

const VERSION = 1;
const DRAFTS = "draft:";
/** The first release kept one board's ID here. */
const FIRST_RELEASE = "draft";
const MOST_DRAFTS = 12;
const MOST_UNDO_CHARACTERS = 60_000;

export interface Save {
  version: number;
  key: string;
  time: number;
  state: State;
  earlier: State[];
}

function parse(text: string): Save {
  const save = JSON.parse(text) as Save;
  if (save.version > VERSION) throw new Error("it is from a newer release");
  const { id, tool, entered = [], remarks = [], shot } = save.state ?? {};
  const { corners, cells, doubts } = shot?.found ?? {};
  const ofShot = shot?.found ? [corners, cells, doubts] : [shot?.frame];
  const lists = [save.earlier, entered, remarks, ...(shot ? [shot.extent, ...ofShot] : [])];
  const isWhole = id && lists.every(Array.isArray) && (!shot || shot.told);
  if (!isWhole || !toolsOf(read(id), shot).includes(tool)) throw new Error("it is damaged");
  return save;
}

function ownSave(): Save | undefined {
  try {
    return parse(recallInTab("draft") ?? "");
  } catch {
    return undefined;
  }
}

/** The drafts of all tabs and visits, the latest first. */
export function savedDrafts(): Save[] {
  const saves = keysUnder(DRAFTS).flatMap((key) => restore(key, parse) ?? []);
  const first = restore(FIRST_RELEASE, read);
  if (first) saves.push({ ...unsaved(first), key: FIRST_RELEASE });
  return saves.sort((a, b) => b.time - a.time);
}

function unsaved(board: Board): Save {
  const state = { ...freshState(board), cut: recallCut(board) };
  return { version: VERSION, key: newKey(), time: 0, state, earlier: [] };
}

function newKey(): string {
  return DRAFTS + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Makes a copy of `save` the tab's own, so that whoever wrote it can go on with theirs. */
export function adopt(save: Save): Save {
  const copy = { ...save, key: newKey() };
  keepInTab("draft", JSON.stringify(copy));
  return copy;
}

/** The draft that this place in the history showed, or else the link's board, or else our own. */
export function findDraft(linked: Board | undefined): Save {
  const [own, key] = [ownSave(), history.state?.draft];
  if (own && key === own.key) return own;
  const left = typeof key === "string" && key.startsWith(DRAFTS) && restore(key, parse);
  if (left) return left;
  if (linked) return own?.state.id === linked.id && !own.state.entered ? own : unsaved(linked);
  return own ?? adopt(savedDrafts()[0] ?? unsaved(template({ puzzle: "lights-out" })));
}

/** The draft on the screen. A link's board becomes the tab's own only once it is changed. */
export class OpenDraft {
  readonly draft: Draft;
  #key: string;
  #kept: Readonly<State>;

  constructor(save: Save) {
    this.draft = new Draft(save.state, save.earlier);
    this.#key = save.key;
    this.#kept = this.draft.state;
    this.#showAddress();
  }

  save(): void {
    const { state, earlier } = this.draft;
    if (state === this.#kept) return;
    // A look at a link's goal is no change.
    if (earlier.length > 0 || ownSave()?.key === this.#key) this.#write();
    this.#kept = state;
    this.#showAddress();
  }

  #write(): void {
    const stored = recall(this.#key);
    // A duplicated tab starts with the same key, and the first to write keeps it.
    const isTaken = stored !== null && stored !== recallInTab("draft");
    if (isTaken) this.#key = newKey();
    if (isTaken || stored === null) makeRoom();
    const { state, earlier } = this.draft;
    const save = { version: VERSION, key: this.#key, time: Date.now(), state };
    const text = JSON.stringify({ ...save, earlier: latest(earlier) });
    keepInTab("draft", text);
    keep(this.#key, text);
  }

  /** Neither tiles that only fill the board up, nor a reading in doubt, must pass for a link. */
  #showAddress(): void {
    const { board, state } = this.draft;
    settle("solve", state.entered || isUnsettled(state.shot) ? undefined : board, {
      draft: this.#key,
    });
  }
}

/** Drops repeats first, and then the oldest. */
function makeRoom(): void {
  const saves = keysUnder(DRAFTS).length < MOST_DRAFTS ? [] : savedDrafts();
  const worthy = distinct(saves);
  const ranked = [...worthy, ...saves.filter((save) => !worthy.includes(save))];
  for (const { key } of ranked.slice(MOST_DRAFTS - 1)) if (key !== FIRST_RELEASE) forget(key);
}

export function distinct(saves: Save[]): Save[] {
  return saves.filter(
    (save) => saves.find((other) => isSameEntry(other.state, save.state)) === save,
  );
}

/** As many steps of Undo as there is room for, and always the last. */
function latest(earlier: State[]): State[] {
  let [first, room] = [earlier.length, MOST_UNDO_CHARACTERS];
  while (first > 0 && room > 0) {
    first -= 1;
    room -= JSON.stringify(earlier[first]).length;
  }
  return earlier.slice(first);
}
