import type { Search } from "../search.js";
import { capital, grouped } from "../words.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** Shows a search that has gone on long enough to report, with a button that stops it. */
export class Meter {
  readonly element: HTMLElement;
  readonly #bar = h("progress", { max: 1, "aria-label": "Search" });
  readonly #words = h("span", { class: "faint" });

  constructor(stop: () => void) {
    this.element = h(
      "div",
      { class: "meter", hidden: true },
      h("div", {}, this.#words, this.#bar),
      button("Stop", stop),
    );
  }

  show({ progress }: Search): void {
    this.element.hidden = !progress;
    if (!progress) return;
    const floor = progress.lower_bound > 0 ? `; at least ${grouped(progress.lower_bound)}` : "";
    this.#words.textContent = `${capital(progress.stage)}${floor}…`;
    if (progress.fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = progress.fraction;
  }
}
