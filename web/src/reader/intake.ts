/** Reads images into the entry. Each reading is one step of Undo, and a late one replaces nothing. */

import {
  type Board,
  type Corners,
  type ImageOptions,
  type Reading,
  read,
  type Size,
} from "../engine.js";
import type { Apply } from "../solve/card.js";
import { type Draft, isSameEntry } from "../solve/draft.js";
import type { Shot, Told } from "../solve/shot.js";
import { button } from "../ui/controls.js";
import { notify, signpost } from "../ui/notices.js";
import { causeOf } from "../words.js";
import { decode } from "./bitmap.js";
import {
  foundOf,
  hasMoreStates,
  isLike,
  MOST_COLOURS,
  plainBoard,
  recoloured,
  remarksOn,
  rulesOf,
  underRules,
  withCells,
  withMends,
} from "./boards.js";
import { measure } from "./files.js";
import { middle } from "./frame.js";
import { partOf } from "./homography.js";
import { DownloadError, readInWorker } from "./reading.js";
import { keepImage, keepLastPicture, lastPicture, recallImage } from "./store.js";

export interface Host {
  draft: () => Draft;
  apply: Apply;
  signal: AbortSignal;
}

type Change = (draft: Draft) => void;

async function required(key: string): Promise<Blob> {
  const file = await recallImage(key);
  if (!file) throw new Error("it is no longer stored; give it again");
  return file;
}

function doubted(found: Reading, why?: string): Reading {
  return { ...found, reading: { ...found.reading, confident: false, why } };
}

/** Reads an image with no hints but the `chosen` puzzle, whose colours may not all be on show. */
async function readFor(
  chosen: Board,
  image: Blob,
  signal: AbortSignal,
  hints: ImageOptions = {},
): Promise<Reading | undefined> {
  const first = await readInWorker({ image, attempts: [hints] }, signal);
  if (!first || !hasMoreStates(chosen, first)) return first;
  const { puzzle, size, request } = chosen;
  const attempts = [{ puzzle, size, states: Math.min(request.states ?? 2, MOST_COLOURS) }];
  const second = (await readInWorker({ image, attempts }, signal)) ?? doubted(first);
  return second.states === request.states ? second : doubted({ ...second, states: request.states });
}

/** Where a board of another size may be: with cells as large, from either end, or squeezed in. */
function guesses(corners: Corners, old: Size, size: Size): Corners[] {
  const far: Size = [old[0] - size[0], old[1] - size[1]];
  const same = [partOf(corners, old, [0, 0], size), partOf(corners, old, far, size)];
  // Cells were missed or added along one side, or else their size was mistaken.
  return far.includes(0) ? [...same, corners] : [corners, ...same];
}

/** The player's puzzle. One that a misreading displaced counts, until they choose another. */
function chosenFor({ board }: Draft, { displaced }: Partial<Shot>): Board {
  return displaced?.by === rulesOf(board) ? read(displaced.id) : board;
}

/** If the entry has picture tiles: their picture, and whether the player has changed their goal. */
function pictureOf({ board, state, earlier }: Draft): { key?: string; isRedrawn?: boolean } {
  const last = [...earlier, state].findLast(({ shot }) => shot?.found)?.shot;
  if (!state.cut?.isPicture || !last?.found?.goal) return {};
  return {
    key: last.told.picture,
    isRedrawn: String(last.found.goal) !== String(board.goal_cells),
  };
}

/** Makes a reading the entry. The mends of an earlier reading of the same image stay. */
function enter(draft: Draft, shot: Shot, reading: Reading | undefined, ...notes: string[]): void {
  if (!reading) {
    const frame = shot.frame ?? shot.found?.corners ?? middle(shot.extent);
    draft.reframe({ ...shot, frame, found: undefined, isUnsure: undefined });
    return;
  }
  const [{ state }, chosen, plain] = [draft, chosenFor(draft, shot), plainBoard(reading)];
  // A goal that only came from a picture is no choice of the player's.
  const { key, isRedrawn } = chosen === draft.board ? pictureOf(draft) : {};
  const isChoice = key === undefined || isRedrawn === true;
  const board = underRules(plain, chosen, isChoice && key === shot.told.picture);
  const isDisplaced = isChoice && rulesOf(board) !== rulesOf(chosen);
  const displaced = isDisplaced ? { id: chosen.id, by: rulesOf(board) } : undefined;
  const { states = 0 } = board.request;
  const before = state.shot?.image === shot.image ? state.shot.found : undefined;
  const order = before?.order?.length === states ? before.order : undefined;
  const found = {
    ...foundOf(reading, board, order),
    goal: shot.told.picture ? plain.goal_cells : undefined,
  };
  const cells = before ? withMends(board, found.cells, draft.board, before) : found.cells;
  // Only the player knows which state each of several colours is.
  const isConfirmed =
    before &&
    !state.shot?.isUnsure &&
    states === draft.board.request.states &&
    String(found.cells) === String(before.cells);
  const isUnsure = !reading.reading.confident || (states > 2 && !isConfirmed) || undefined;
  const remarks = [...notes, ...(isChoice ? remarksOn(plain, chosen, board) : [])];
  const taken = { ...shot, found, isUnsure, displaced, frame: undefined };
  draft.takeReading(withCells(board, cells), taken, remarks);
  if (shot.told.picture) keepLastPicture(shot.told.picture);
}

export class Intake {
  readonly #host: Host;
  #running = new AbortController();
  #notice: HTMLElement | undefined;

  constructor(host: Host) {
    this.#host = host;
    host.signal.addEventListener("abort", () => this.#cancel());
  }

  /** Reads a new image. `given` is the entry as it was when the player gave it. */
  open(file: Blob, given = this.#host.draft().state): Promise<void> {
    return this.#run(given, async (signal) => {
      const extent = await measure(file);
      const { board, isLearning } = this.#host.draft();
      // While a button is being learned, the image most likely shows the board after its press.
      const same = { puzzle: board.puzzle, size: board.size };
      const reading = isLearning && (await readFor(board, file, signal, same));
      const after = reading && plainBoard(reading);
      if (!after || !isLike(after, board) || after.request.states !== board.request.states)
        return this.#readAnew(file, { extent }, signal);
      return (draft) => {
        draft.showAfter(recoloured(after.cells, draft.state.shot?.found?.order));
        if (!reading.reading.confident) this.#tell("The image was hard to read. Check the cells.");
      };
    });
  }

  /** Gives the entry's image a quarter turn, and reads it as a new one. */
  turn(shot: Shot): Promise<void> {
    return this.#run(this.#host.draft().state, async (signal) => {
      const { canvas } = (await decode(await required(shot.image), true)).pen;
      const file = await canvas.convertToBlob();
      return this.#readAnew(
        file,
        { extent: [canvas.width, canvas.height], displaced: shot.displaced },
        signal,
      );
    });
  }

  /** Reads the entry's image again, keeping to what is `told`. A `solved` picture is a new one. */
  reread(shot: Shot, told: Told, solved?: Blob): Promise<void> {
    const { board, state } = this.#host.draft();
    return this.#run(state, async (signal) => {
      if (solved) await measure(solved);
      const { picture: key, ...hints } = told;
      const picture = solved ?? (key ? await required(key) : undefined);
      const image = await required(shot.image);
      const surest = (...attempts: ImageOptions[]): Promise<Reading | undefined> =>
        readInWorker({ image, picture, attempts }, signal);
      // Told only the size, the reader looks anew, and else reads where the corners are.
      const [{ size }, corners] = [hints, shot.frame ?? shot.found?.corners];
      let reading = await surest(hints);
      if (!reading && size && corners && !hints.corners) {
        const isResized = shot.found && String(size) !== String(board.size);
        const places = isResized ? guesses(corners, board.size, size) : [corners];
        reading = await surest(...places.map((corners) => ({ ...hints, corners })));
        if (reading && (isResized || shot.isUnsure))
          reading = doubted(reading, "no board of that size was found, and its place is a guess");
      }
      if (reading?.states === MOST_COLOURS && hasMoreStates(board, reading))
        reading.states = board.request.states;
      const kept = { ...told, picture: solved ? await keepImage(solved) : key };
      return (draft) => enter(draft, { ...shot, told: kept }, reading);
    });
  }

  /** If no board is plain to see, the image may show the tiles of the last solved picture. */
  async #readAnew(
    file: Blob,
    known: Pick<Shot, "extent" | "displaced">,
    signal: AbortSignal,
  ): Promise<Change> {
    const reading = await readFor(chosenFor(this.#host.draft(), known), file, signal);
    const key = reading?.reading.confident ? undefined : lastPicture();
    const picture = key && (await recallImage(key));
    const tiles = picture && (await readInWorker({ image: file, picture, attempts: [{}] }, signal));
    const shot = { ...known, image: await keepImage(file), told: {} };
    if (!tiles || (reading && !tiles.reading.confident))
      return (draft) => enter(draft, shot, reading);
    const note = "the tiles were matched to the last solved picture";
    return (draft) =>
      enter(draft, { ...shot, told: { puzzle: "slide", picture: key } }, tiles, note);
  }

  async #run(given: Draft["state"], work: (signal: AbortSignal) => Promise<Change>): Promise<void> {
    this.#cancel();
    this.#running = new AbortController();
    const [{ signal }, { draft, apply }] = [this.#running, this.#host];
    const stop = button("Stop", () => this.#cancel());
    this.#notice = signpost("Reading the image…", stop);
    // Every fault is told here, so that the next image clears it.
    const fail = (error: unknown): void => {
      const again = button("Try again", () => void this.#run(draft().state, work));
      const action = error instanceof DownloadError ? again : undefined;
      this.#tell(`That image could not be read: ${causeOf(error)}.`, action);
    };
    try {
      const change = await work(signal);
      if (signal.aborted) return;
      const take = (): void => {
        this.#notice?.remove();
        // A sheet that was opened meanwhile asks about the board before.
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        apply((draft) => {
          try {
            change(draft);
          } catch (error) {
            fail(error);
          }
        });
        scrollTo(0, 0);
      };
      if (isSameEntry(given, draft().state)) take();
      else
        this.#tell("The image is read, but the board has changed since.", button("Use it", take));
    } catch (error) {
      if (!signal.aborted) fail(error);
    }
  }

  #tell(text: string, action?: HTMLElement): void {
    this.#notice?.remove();
    this.#notice = notify(text, action);
  }

  #cancel(): void {
    this.#running.abort();
    this.#notice?.remove();
  }
}
