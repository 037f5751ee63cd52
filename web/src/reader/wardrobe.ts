/** Dresses tiles in the faces that they have in the player's image. */

import { locate } from "../board/cells.js";
import { type Board, read } from "../engine.js";
import type { Cut } from "../solve/shot.js";
import { h } from "../ui/dom.js";
import { project, toImage } from "./homography.js";
import { recallImage } from "./store.js";

const SIDE_PIXELS = 1000;

/** The picture that the tiles make at the goal, in the middle of a square, as `.pictured` takes it. */
async function assemble(cut: Cut, board: Board): Promise<Blob | null> {
  const file = await recallImage(cut.image);
  if (!file) return null;
  const [image, { cells }] = [await createImageBitmap(file), read(cut.id)];
  const [[rows, columns], matrix] = [board.size, toImage(cut.corners)];
  const side = Math.max(rows, columns);
  const unit = 2 * Math.floor(SIDE_PIXELS / side / 2);
  const canvas = h("canvas", { width: side * unit, height: side * unit });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = "medium";
  for (const [home, tile] of board.goal_cells.entries()) {
    if (!cells.includes(tile)) continue;
    const [from, to] = [locate(board, cells.indexOf(tile)), locate(board, home)];
    const at = (across: number, down: number): [number, number] =>
      project(matrix, (from.column + across) / columns, (from.row + down) / rows);
    // Within one tile, perspective is too slight to see.
    const [[x, y], [rightX, rightY], [downX, downY]] = [at(0, 0), at(1, 0), at(0, 1)];
    const source = new DOMMatrix([rightX - x, rightY - y, downX - x, downY - y, x, y]);
    const [left, top] = [to.column + (side - columns) / 2, to.row + (side - rows) / 2];
    pen.save();
    pen.setTransform(unit, 0, 0, unit, left * unit, top * unit);
    pen.beginPath();
    pen.rect(0, 0, 1, 1);
    pen.clip();
    pen.setTransform(pen.getTransform().multiply(source.inverse()));
    pen.drawImage(image, 0, 0);
    pen.restore();
  }
  image.close();
  return new Promise((made) => canvas.toBlob(made));
}

export class Wardrobe {
  readonly #area: HTMLElement;
  #wanted = "";
  #url = "";

  constructor(area: HTMLElement, signal: AbortSignal) {
    this.#area = area;
    signal.addEventListener("abort", () => URL.revokeObjectURL(this.#url));
  }

  /** The address of the picture that the tiles make at the goal, once it is ready. */
  get picture(): string | undefined {
    return this.#url || undefined;
  }

  /** With no cut, or if its image is gone, the tiles are plain. Over the image, faces are small. */
  async wear(board: Board, cut: Cut | undefined, isOverImage = false): Promise<void> {
    const wanted = cut ? JSON.stringify([cut, board.goal_cells, isOverImage]) : "";
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const { classList, style } = this.#area;
    classList.remove("pictured", "cut", "of-picture", "with-picture");
    URL.revokeObjectURL(this.#url);
    this.#url = "";
    const picture = cut && (await assemble(cut, board).catch(() => null));
    if (!picture || wanted !== this.#wanted) return;
    URL.revokeObjectURL(this.#url);
    this.#url = URL.createObjectURL(picture);
    style.setProperty("--picture", `url("${this.#url}")`);
    style.setProperty("--rows", String(board.size[0]));
    style.setProperty("--columns", String(board.size[1]));
    if (isOverImage) classList.add("with-picture");
    else classList.add("pictured", "cut", ...(cut.isPicture ? ["of-picture"] : []));
  }
}
