/** Reads images into the entry. Each reading is one step of Undo, and a late one replaces nothing. */

import type { ImageOptions, Reading } from "../engine.js";
import type { Apply } from "../solve/card.js";
import { type Draft, isSameEntry } from "../solve/draft.js";
import type { Shot, Told } from "../solve/shot.js";
import { button } from "../ui/controls.js";
import { notify, signpost } from "../ui/notices.js";
import { causeOf } from "../words.js";
import { foundOf, isLike, recoloured, underRules, withCells, withMends } from "./boards.js";
import { measure } from "./files.js";
import { middle } from "./frame.js";
import { DownloadError, readInWorker } from "./reading.js";
import { keepImage, recallImage } from "./store.js";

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

/** Makes a reading the entry. `shot.found` is an earlier reading of the image, whose mends stay. */
function enter(draft: Draft, shot: Shot, reading: Reading | undefined): void {
  if (!reading) {
    const frame = shot.frame ?? shot.found?.corners ?? middle(shot.extent);
    draft.reframe({ ...shot, frame, found: undefined, isUnsure: undefined });
    return;
  }
  const [chosen, last] = [draft.board, draft.state.cut];
  const { board, remarks } = underRules(reading, chosen, !last?.isPicture);
  const before = draft.state.shot?.image === shot.image ? draft.state.shot.found : undefined;
  const order = before?.order?.length === board.request.states ? before?.order : undefined;
  const found = foundOf(reading, board, order);
  const cells = before ? withMends(board, found.cells, chosen, before) : found.cells;
  const isUnsure = !reading.reading.confident || undefined;
  draft.takeReading(
    withCells(board, cells),
    { ...shot, found, isUnsure, frame: undefined },
    remarks,
  );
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
      const attempts = isLearning ? [same, {}] : [{}];
      const reading = await readInWorker({ image: file, attempts }, signal);
      const after = reading && isLearning && underRules(reading, board, true).board;
      if (after && isLike(after, board) && after.request.states === board.request.states) {
        return (draft) => {
          draft.showAfter(recoloured(after.cells, draft.state.shot?.found?.order));
          if (!reading.reading.confident)
            this.#tell("The image was hard to read. Check the cells.");
        };
      }
      const image = await keepImage(file);
      return (draft) => enter(draft, { image, extent, told: {} }, reading);
    });
  }

  /** Reads the entry's image again, keeping to what is `told`. A `solved` picture is a new one. */
  reread(shot: Shot, told: Told, solved?: Blob): Promise<void> {
    return this.#run(this.#host.draft().state, async (signal) => {
      if (solved) await measure(solved);
      const { picture: key, ...hints } = told;
      const picture = solved ?? (key ? await required(key) : undefined);
      // Told only the size, the reader looks anew, and else reads where the corners are.
      const corners = shot.frame ?? shot.found?.corners;
      const attempts: ImageOptions[] = [hints];
      if (hints.size && !hints.corners) attempts.push({ ...hints, corners });
      const image = await required(shot.image);
      const reading = await readInWorker({ image, picture, attempts }, signal);
      const kept = { ...told, picture: solved ? await keepImage(solved) : key };
      return (draft) => enter(draft, { ...shot, told: kept }, reading);
    });
  }

  async #run(given: Draft["state"], work: (signal: AbortSignal) => Promise<Change>): Promise<void> {
    this.#cancel();
    this.#running = new AbortController();
    const [{ signal }, { draft, apply }] = [this.#running, this.#host];
    const stop = button("Stop", () => this.#cancel());
    this.#notice = signpost("Reading the image…", stop);
    try {
      const change = await work(signal);
      if (signal.aborted) return;
      const take = (): void => {
        this.#notice?.remove();
        // A sheet that was opened meanwhile asks about the board before.
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        apply(change);
        scrollTo(0, 0);
      };
      if (isSameEntry(given, draft().state)) take();
      else
        this.#tell("The image is read, but the board has changed since.", button("Use it", take));
    } catch (error) {
      if (signal.aborted) return;
      const again = button("Try again", () => void this.#run(draft().state, work));
      const action = error instanceof DownloadError ? again : undefined;
      this.#tell(`That image could not be read: ${causeOf(error)}.`, action);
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
