/** Solve's Image tool: the reading over the player's image, and all that corrects it. */

import { locate } from "../board/cells.js";
import type { BoardView } from "../board/view.js";
import type { Card } from "../solve/card.js";
import type { State } from "../solve/draft.js";
import { doubtsOf, type Shot, type Told } from "../solve/shot.js";
import { button } from "../ui/controls.js";
import { type Child, faint, group } from "../ui/dom.js";
import { counted } from "../words.js";
import { MOST_COLOURS, mendedCells, recoloured, withCells } from "./boards.js";
import { askImage } from "./files.js";
import { Frame, middle } from "./frame.js";
import { partOf } from "./homography.js";
import { type Host, Intake } from "./intake.js";
import { prepare } from "./reading.js";
import { askColours, askShape, askTile, type Shape } from "./sheets.js";
import { lastPicture } from "./store.js";
import { Underlay } from "./underlay.js";
import { ImageUrl } from "./urls.js";
import { Wardrobe } from "./wardrobe.js";

export class ImageTool {
  readonly #host: Host;
  readonly #view: BoardView;
  readonly #intake: Intake;
  readonly #underlay: Underlay;
  readonly #wardrobe: Wardrobe;
  readonly #image: ImageUrl;
  readonly #frame = new Frame((frame) => this.#reframe({ frame }));

  constructor(host: Host, view: BoardView) {
    [this.#host, this.#view] = [host, view];
    this.#intake = new Intake(host);
    this.#underlay = new Underlay(host.signal);
    this.#wardrobe = new Wardrobe(view.element, host.signal);
    this.#image = new ImageUrl(host.signal, this.#redraw);
  }

  ask(): void {
    // The reader can arrive while the player chooses. If it does not, reading says so.
    prepare().catch(() => {});
    const about = "Give a screenshot of your game: lights, numbered tiles, or tiles of a picture.";
    askImage("Read a screenshot", about, (file) => this.open(file));
  }

  open(file: Blob, given?: State): void {
    void this.#intake.open(file, given);
  }

  /** The buttons and the hint under the row of tools. */
  controls(shot: Shot): Child[] {
    const { board } = this.#host.draft();
    this.#image.of(shot.image);
    const cancel = button("Cancel", () => this.#host.apply((draft) => draft.leaveFrame()));
    if (this.#image.isGone) {
      const words = faint("The image is no longer stored. The board is as you left it.");
      return [shot.frame && group("ways", cancel), words];
    }
    const shape = button("Size and kind", () => this.#askShape());
    const turn = button("Turn", () => void this.#intake.turn(this.#shot));
    if (shot.frame) {
      const zoom = button(this.#frame.isZoomed ? "Zoom out" : "Zoom in", () => {
        this.#frame.toggleZoom();
        this.#redraw();
      });
      return [group("ways", zoom, turn, shape, cancel)];
    }
    const corners = button("Corners", () => {
      this.#reframe({ frame: shot.found?.corners });
      this.#frame.focus();
    });
    const { states } = board.request;
    const third =
      (states === 2 && button("Swap lit", () => this.#exchange(0, 1))) ||
      (states && button("Colours", () => this.#askColours())) ||
      button("Picture", () => this.#askPicture({}));
    const lit = shot.found?.order?.[0] ? "Darker" : "Brighter";
    const hint =
      (states === 2 && `${lit} is taken as lit. Tap a cell to mend it.`) ||
      (states && !shot.found?.order && "Darkest is taken as off. Tap a cell to mend it.") ||
      (shot.told.picture && "Tap a tile to see the whole picture, or to mend it.") ||
      "Tap a cell that was read wrongly.";
    return [group("ways", corners, turn, shape, third), faint(hint)];
  }

  /** The card for a reading that waits for the player. */
  card(shot: Shot): Card {
    const { board } = this.#host.draft();
    const isPicture = shot.told.picture !== undefined;
    const picture = button("Tiles of a picture?", () => this.#askPicture({}), { kind: "quiet" });
    const details = isPicture || this.#image.isGone ? [] : [picture];
    if (shot.frame) {
      const isKnown = shot.found || shot.told.size;
      return {
        heading: shot.found ? "Place the corners" : "No board found",
        sentence: "Drag the four corners to the outer edges of the board's cells.",
        details: shot.found ? [] : details,
        action: isKnown
          ? { label: "Read it", run: () => this.#reread(this.#shape) }
          : { label: "Next", run: () => this.#askShape() },
      };
    }
    const doubts = doubtsOf(board, shot).length;
    const [why, hasColours] = [shot.found?.why, (board.request.states ?? 2) > 2];
    const whole = hasColours ? "Check the colours" : "Check the reading";
    const sentences = [
      why && `It is unsure, as ${why}.`,
      doubts > 0 && "Each ? is in doubt.",
      hasColours ? "Say under Colours which state each colour is." : "Compare it with your game.",
    ];
    return {
      heading: doubts > 0 ? `Check ${counted(doubts, "cell")}` : whole,
      sentence: sentences.filter(Boolean).join(" "),
      details,
      action: { label: "Looks right", run: () => this.#host.apply((draft) => draft.confirm()) },
    };
  }

  /** The cells that the player has mended, while the image is on show. */
  get mended(): number[] {
    const { board, state } = this.#host.draft();
    const found = state.tool === "image" && state.shot?.found;
    return found ? mendedCells(board, found) : [];
  }

  /** Follows each drawing of the board. */
  draw(): void {
    const { board, state } = this.#host.draft();
    const shot = state.tool === "image" ? state.shot : undefined;
    const url = this.#image.of(state.shot?.image);
    const [{ element, grid }, frame] = [this.#view, shot?.frame];
    const corners = url && !frame ? shot?.found?.corners : undefined;
    element.classList.toggle("with-image", shot !== undefined);
    element.classList.toggle("over-image", corners !== undefined);
    element.classList.toggle("framing", frame !== undefined);
    if (url && corners) {
      if (!grid.contains(this.#underlay.element)) grid.prepend(this.#underlay.element);
      this.#underlay.show(url, corners);
    } else this.#underlay.element.remove();
    if (url && shot && frame) {
      if (!element.contains(this.#frame.element)) element.prepend(this.#frame.element);
      this.#frame.show(url, shot.extent, frame, shot.found ? board.size : shot.told.size);
    } else this.#frame.element.remove();
    const hasFaces = !shot || (shot.told.picture && corners);
    void this.#wardrobe.wear(board, hasFaces ? state.cut : undefined, shot !== undefined);
  }

  /** Asks which tile a cell holds. */
  mend(cell: number): void {
    const { board } = this.#host.draft();
    const looks = { closeUp: this.#closeUp(cell), picture: this.#wardrobe.picture };
    askTile(board, cell, looks, (tile) => this.#host.apply((draft) => draft.set(cell, tile)));
  }

  readonly #redraw = (): void => this.#host.apply(() => {});

  get #shot(): Shot {
    return this.#host.draft().state.shot as Shot;
  }

  /** What the board is taken to be. */
  get #shape(): Shape {
    const [{ board }, { found, told }] = [this.#host.draft(), this.#shot];
    const { puzzle = board.puzzle, size = board.size, states } = found ? {} : told;
    const colours = Math.min(states ?? board.request.states ?? 2, MOST_COLOURS);
    return { kind: told.picture ? "picture" : puzzle, size, states: colours };
  }

  #reframe(changes: Partial<Shot>): void {
    this.#host.apply((draft) => draft.reframe({ ...this.#shot, ...changes }));
  }

  #askShape(): void {
    askShape(this.#shape, (shape) => this.#reread(shape));
  }

  #reread({ kind, size, states }: Shape): void {
    const { frame, found, extent, told } = this.#shot;
    // Corners that the player has not moved do not bind the reader.
    const isDragged = frame && String(frame) !== String(found?.corners ?? middle(extent));
    const corners = isDragged ? frame : told.corners;
    if (kind === "flip")
      void this.#intake.reread(this.#shot, { puzzle: kind, size, states, corners });
    else if (kind === "slide")
      void this.#intake.reread(this.#shot, { puzzle: kind, size, corners });
    else if (told.picture) void this.#intake.reread(this.#shot, { ...told, size, corners });
    else this.#askPicture({ size, corners });
  }

  #askPicture(known: Told): void {
    const shot = this.#shot;
    const told: Told = {
      size: shot.told.size,
      corners: shot.told.corners,
      ...known,
      puzzle: "slide",
    };
    const last = lastPicture();
    const again = (): void => {
      dialog.close();
      void this.#intake.reread(shot, { ...told, picture: last });
    };
    const dialog = askImage(
      "The solved picture",
      "Tiles with no numbers are matched to the finished picture. Give an image of just that.",
      (file) => void this.#intake.reread(shot, told, file),
      last !== undefined && button("Use the last one", again),
    );
  }

  #askColours(): void {
    askColours(
      () => this.#host.draft().board,
      (cell) => this.#closeUp(cell),
      (first, second) => this.#exchange(first, second),
    );
  }

  /** Makes two states change places, on the board and in all later readings of the image. */
  #exchange(first: number, second: number): void {
    this.#host.apply((draft) => {
      const [{ board }, { found }] = [draft, this.#shot];
      if (!found) return;
      const states = Array.from({ length: board.request.states ?? 2 }, (_, state) => state);
      const swap = states.with(first, second).with(second, first);
      const order = recoloured(recoloured(states, found.order), swap) as number[];
      const shot = {
        ...this.#shot,
        found: { ...found, order, cells: recoloured(found.cells, swap) },
      };
      draft.takeReading(withCells(board, recoloured(board.cells, swap)), shot, draft.state.remarks);
    });
  }

  /** One cell of the image. */
  #closeUp(cell: number): HTMLElement {
    const [{ board }, { image, found }] = [this.#host.draft(), this.#shot];
    const [url, element] = [this.#image.of(image), group("close-up")];
    if (!url || !found) return element;
    const { row, column } = locate(board, cell);
    const underlay = new Underlay(this.#host.signal);
    underlay.show(url, partOf(found.corners, board.size, [row, column], [1, 1]));
    element.append(underlay.element);
    return element;
  }
}
