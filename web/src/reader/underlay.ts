/** The image, straightened so that its board lies under the page's. */

import type { Corners } from "../engine.js";
import { h } from "../ui/dom.js";
import { toBoard } from "./homography.js";

export class Underlay {
  readonly #image = h("img", { alt: "" });
  /** It has the place and the size of the board, and is cropped a little outside it. */
  readonly element = h(
    "div",
    { class: "underlay", "aria-hidden": "true" },
    h("div", {}, this.#image),
  );
  #corners: Corners | undefined;

  constructor(signal: AbortSignal) {
    const fit = new ResizeObserver(() => this.#place());
    fit.observe(this.element);
    signal.addEventListener("abort", () => fit.disconnect());
  }

  show(url: string, corners: Corners): void {
    if (this.#image.src !== url) this.#image.src = url;
    if (corners === this.#corners) return;
    this.#corners = corners;
    this.#place();
  }

  #place(): void {
    if (!this.#corners) return;
    const { width, height } = (this.#image.parentElement as Element).getBoundingClientRect();
    const matrix = new DOMMatrix().scale(width, height).multiply(toBoard(this.#corners));
    this.#image.style.transform = width > 0 ? String(matrix) : "";
  }
}
