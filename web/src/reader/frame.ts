/** The whole image, with four corners to drag onto its board, or to move with the arrow keys. */

import { OFFSETS } from "../board/cells.js";
import { DIRECTION_KEYS } from "../board/view.js";
import type { Corners, Point, Size } from "../engine.js";
import { group, h, svg } from "../ui/dom.js";
import { isConvex, project, toImage } from "./homography.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** An arrow key moves a corner so far across the view; with Shift, ten times as far. */
const STEP = 1 / 200;
/** Zoomed in, so much of the board's size shows round it. */
const MARGIN = 0.2;

type Box = [x: number, y: number, width: number, height: number];

/** Where the corners start if no board was found: a square in the middle. */
export function middle([width, height]: [number, number]): Corners {
  const half = Math.min(width, height) * 0.35;
  const corner = (x: number, y: number): Point => [width / 2 + x * half, height / 2 + y * half];
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

function around(corners: Corners): Box {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = MARGIN * Math.max(width, height);
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
}

export class Frame {
  readonly #image = h("img", { alt: "Your image", draggable: "false" });
  readonly #lines = [svg("path", {}), svg("path", {})];
  readonly #drawing = svg("svg", { "aria-hidden": "true" }, ...this.#lines);
  readonly #handles = NAMES.map((name, corner) => this.#handle(name, corner));
  readonly element = group("frame", group("view", this.#image, this.#drawing), ...this.#handles);
  readonly #onMoved: (corners: Corners) => void;
  #extent: [number, number] = [1, 1];
  #corners = middle([1, 1]);
  /** The corners as the entry has them, which a drag only changes when it ends. */
  #kept: Corners | undefined;
  #size: Size = [1, 1];
  #zoomed: Box | undefined;

  constructor(onMoved: (corners: Corners) => void) {
    this.#onMoved = onMoved;
  }

  get isZoomed(): boolean {
    return this.#zoomed !== undefined;
  }

  show(url: string, extent: [number, number], corners: Corners, size: Size = [1, 1]): void {
    if (this.#image.src !== url) [this.#image.src, this.#zoomed] = [url, undefined];
    if (corners !== this.#kept) [this.#corners, this.#kept] = [corners, corners];
    [this.#extent, this.#size] = [extent, size];
    // Undo may bring back a corner that is out of view.
    if (this.#zoomed && corners.some((it) => String(it) !== String(this.#within(it))))
      this.#zoomed = around(corners);
    this.#draw();
  }

  toggleZoom(): void {
    this.#zoomed = this.#zoomed ? undefined : around(this.#corners);
    this.#draw();
  }

  focus(): void {
    this.#handles[0]?.focus({ preventScroll: true });
  }

  get #box(): Box {
    return this.#zoomed ?? [0, 0, ...this.#extent];
  }

  #within([x, y]: Point): Point {
    const [left, top, width, height] = this.#box;
    return [Math.max(left, Math.min(left + width, x)), Math.max(top, Math.min(top + height, y))];
  }

  #move(corner: number, [x, y]: Point): void {
    const to = this.#within([Math.round(x), Math.round(y)]);
    const moved = this.#corners.with(corner, to) as Corners;
    if (isConvex(moved) || !isConvex(this.#corners)) this.#corners = moved;
    this.#draw();
  }

  #handle(name: string, corner: number): HTMLElement {
    const label = `${name} corner: drag it, or use the arrow keys`;
    const handle = h("button", { type: "button", class: "handle", "aria-label": label });
    const settle = (): void => {
      handle.onpointermove = null;
      if (this.#corners !== this.#kept) this.#onMoved(this.#corners);
    };
    handle.onpointerdown = (start): void => {
      const [x, y] = this.#corners[corner] as Point;
      const scale = this.#box[2] / this.element.clientWidth;
      handle.setPointerCapture(start.pointerId);
      // The corner keeps its distance from the finger, which so need not hide it.
      handle.onpointermove = ({ pageX, pageY }): void =>
        this.#move(corner, [x + (pageX - start.pageX) * scale, y + (pageY - start.pageY) * scale]);
    };
    handle.onkeydown = (event): void => {
      const direction = DIRECTION_KEYS[event.key];
      if (!direction || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const [[x, y], [down, across]] = [this.#corners[corner] as Point, OFFSETS[direction]];
      const step =
        Math.ceil(Math.max(this.#box[2], this.#box[3]) * STEP) * (event.shiftKey ? 10 : 1);
      this.#move(corner, [x + across * step, y + down * step]);
    };
    handle.onlostpointercapture = handle.onkeyup = handle.onblur = settle;
    return handle;
  }

  #draw(): void {
    const [left, top, width, height] = this.#box;
    const place = ({ style }: HTMLElement, [x, y]: Point): void => {
      style.left = `${(100 * (x - left)) / width}%`;
      style.top = `${(100 * (y - top)) / height}%`;
    };
    this.element.style.setProperty("--shape", String(width / height));
    place(this.#image, [0, 0]);
    this.#image.style.width = `${(100 * this.#extent[0]) / width}%`;
    for (const [corner, handle] of this.#handles.entries())
      place(handle, this.#corners[corner] as Point);

    const [matrix, [rows, columns]] = [toImage(this.#corners), this.#size];
    const line = (x0: number, y0: number, x1: number, y1: number): string =>
      `M${project(matrix, x0, y0)}L${project(matrix, x1, y1)}`;
    const path = [
      ...Array.from({ length: rows + 1 }, (_, at) => line(0, at / rows, 1, at / rows)),
      ...Array.from({ length: columns + 1 }, (_, at) => line(at / columns, 0, at / columns, 1)),
    ];
    this.#drawing.setAttribute("viewBox", this.#box.join(" "));
    for (const each of this.#lines) each.setAttribute("d", path.join(""));
  }
}
