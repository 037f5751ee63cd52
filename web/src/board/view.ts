/** A board on the screen: a grid of buttons with one stop for Tab. */

import type { Board, Direction } from "../engine.js";
import { fill, group, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { buttonName } from "../words.js";
import { backdrop } from "./backdrop.js";
import { hasPlace, isSeated, locate, OFFSETS } from "./cells.js";
import { glide } from "./glide.js";
import { type Look, looksOf, type Overlay } from "./looks.js";
import type { Mark } from "./marks.js";
import { placing, steered } from "./placing.js";

export const DIRECTION_KEYS: Record<string, Direction> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  k: "U",
  j: "D",
  h: "L",
  l: "R",
};
/** So many free buttons fit beside a board, in two columns. */
const MOST_BESIDE = 8;
const MOST_SPOKEN = 25;
/** So many cells can be styled and laid out within a frame or two. */
const CELLS_A_FRAME = 96;

interface Listeners {
  onCell: (cell: number) => void;
  /** A free button that has no cell of its own. */
  onButton?: (button: number) => void;
  /** Whether the arrow keys are left to the game, so that only Shift moves the cursor. */
  leavesArrows?: () => boolean;
}

export class BoardView {
  readonly grid = h("div", { class: "board", role: "grid", "aria-label": "Board" });
  readonly #strip = h("div", { class: "strip", role: "group", "aria-label": "Buttons" });
  readonly #scroller = group("scroller", this.grid);
  readonly element = group("stage", this.#scroller, this.#strip);
  readonly #listeners: Listeners;
  #cells: HTMLElement[] = [];
  #looks: Look[] = [];
  #drawn: string[] = [];
  /** The last rows, which are still to be shown. */
  #late: HTMLElement[] = [];
  #isRevealDue = false;
  #drawnButtons: string[] = [];
  #board: Board | undefined;
  #cursor = 0;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
    this.grid.onclick = ({ target }): void => {
      const cell = this.cellOf(target);
      if (cell < 0) return;
      this.moveCursor(cell);
      listeners.onCell(cell);
    };
    this.grid.onkeydown = (event): void => this.#steer(event);
  }

  get cursor(): number {
    return this.#cursor;
  }

  /** The cell that holds an element, or -1. */
  cellOf(target: EventTarget | null): number {
    return this.#cells.indexOf((target as Element | null)?.closest(".cell") as HTMLElement);
  }

  moveCursor(cell: number): void {
    this.#cells[this.#cursor]?.setAttribute("tabindex", "-1");
    this.#cursor = cell;
    this.#cells[cell]?.setAttribute("tabindex", "0");
    this.#cells[cell]?.focus();
  }

  draw(board: Board, overlay: Overlay = {}): void {
    const before = this.#board;
    const isSameShape = before !== undefined && shapeOf(before) === shapeOf(board);
    this.#board = board;
    if (!isSameShape) this.#layOut(board);
    if (!isSameShape || String(before.request.edges) !== String(board.request.edges))
      drawBackdrop(this.grid, board);
    this.element.style.setProperty("--least", leastCell(board));
    this.grid.classList.toggle("solved", board.solved);
    this.#looks = looksOf(board, overlay);
    this.#paint(board.size[1]);
    this.#drawStrip(board, overlay);
    if (isSameShape && board.puzzle === "slide" && before.id !== board.id)
      glide(before, board, this.#cells);
  }

  /** On a board that scrolls, brings the next move into view. */
  revealNext(): void {
    this.#isRevealDue = this.#late.length > 0;
    if (this.#isRevealDue) return;
    const move = this.grid.querySelector(".next")?.getBoundingClientRect();
    if (!move) return;
    const frame = this.#scroller.getBoundingClientRect();
    const isOutside =
      move.left < frame.left ||
      move.right > frame.right ||
      move.top < frame.top ||
      move.bottom > frame.bottom;
    if (isOutside)
      this.#scroller.scrollBy(
        move.x - frame.x - frame.width / 2,
        move.y - frame.y - frame.height / 2,
      );
  }

  #layOut(board: Board): void {
    const [rows, columns] = board.size;
    this.#cursor = board.cells.findIndex((_, cell) => hasPlace(board, cell));
    this.#drawn = [];
    this.#cells = board.cells.map((_, cell) =>
      h(
        "button",
        {
          type: "button",
          role: "gridcell",
          class: "cell",
          tabindex: cell === this.#cursor ? 0 : -1,
        },
        h("span"),
      ),
    );
    const row = (_: unknown, at: number): HTMLElement =>
      h("div", { role: "row" }, ...this.#cells.slice(at * columns, (at + 1) * columns));
    const lines = Array.from({ length: rows }, row);
    fill(this.grid, ...lines);
    const late = rows * columns > 2 * CELLS_A_FRAME ? lines : [];
    this.#late = late;
    for (const line of late) line.className = "late";
    // The first frame settles the size of a cell.
    if (late.length > 0) requestAnimationFrame(() => this.#showLate(late, columns));
    arrange(this.element, this.grid, this.#cells, board);
  }

  /** Shows a large board a few rows a frame, so that the page never pauses for long. */
  #showLate(late: HTMLElement[], columns: number): void {
    requestAnimationFrame(() => {
      if (late !== this.#late) return;
      if (late.length === 0) {
        if (this.#isRevealDue) this.revealNext();
        return;
      }
      for (const line of late.splice(0, Math.ceil(CELLS_A_FRAME / columns))) line.className = "";
      this.#paint(columns);
      this.#showLate(late, columns);
    });
  }

  #paint(columns: number): void {
    const shown = this.#looks.slice(0, this.#looks.length - this.#late.length * columns);
    shown.forEach((look, cell) => {
      const key = JSON.stringify(look);
      if (this.#drawn[cell] !== key) paint(this.#cells[cell] as HTMLElement, look, this.#board);
      this.#drawn[cell] = key;
    });
  }

  #drawStrip(board: Board, { marks, button: chosen }: Overlay): void {
    const buttons = isSeated(board) ? [] : (board.request.buttons ?? []);
    if (this.#strip.childElementCount !== buttons.length) {
      fill(this.#strip, ...buttons.map(() => h("button", { type: "button" })));
      this.#drawnButtons = [];
    }
    this.#strip.hidden = buttons.length === 0;
    const isFew = buttons.length > 0 && buttons.length <= MOST_BESIDE;
    this.element.classList.toggle("beside", isFew && board.size[0] >= board.size[1]);
    buttons.forEach((cells, index) => {
      const [element, mark] = [this.#strip.children[index] as HTMLElement, marks?.get(index)];
      const name = buttonName(board, index);
      const reach =
        cells.length > MOST_SPOKEN
          ? `changes ${cells.length} cells`
          : `changes cells ${cells.map((cell) => cell + 1).join(" ")}`;
      const notes = [`Button ${name}`, mark?.spoken, cells.length > 0 ? reach : "not known yet"];
      const key = JSON.stringify([notes, mark, chosen === index]);
      if (this.#drawnButtons[index] === key) return;
      this.#drawnButtons[index] = key;
      element.setAttribute("aria-label", notes.filter(Boolean).join(", "));
      element.setAttribute("aria-current", String(chosen === index));
      element.classList.toggle("unwired", cells.length === 0);
      element.onclick = (): void => this.#listeners.onButton?.(index);
      element.replaceChildren(name, ...markParts(mark));
    });
  }

  #steer(event: KeyboardEvent): void {
    const direction = DIRECTION_KEYS[event.key];
    if (!this.#board || !direction || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.shiftKey && this.#listeners.leavesArrows?.()) return;
    event.preventDefault();
    const { drawing } = this.#board;
    if (drawing) {
      this.moveCursor(steered(this.#board, drawing, this.#cursor, direction));
      return;
    }
    const [[rows, columns], [down, across]] = [this.#board.size, OFFSETS[direction]];
    const { row, column } = locate(this.#board, this.#cursor);
    const within = (index: number, count: number): number =>
      Math.max(0, Math.min(count - 1, index));
    this.moveCursor(within(row + down, rows) * columns + within(column + across, columns));
  }
}

function shapeOf({ puzzle, size, drawing }: Board): string {
  return JSON.stringify([puzzle, size, drawing]);
}

/** A cell must hold its count of presses, or a number of four digits. */
function leastCell({ request, cells, puzzle, drawing }: Board): string {
  // The whole net of the handheld cube must fit a small phone.
  if (drawing?.kind === "cube" && request.states === 2) return "1.3rem";
  const isCrowded = puzzle === "flip" ? request.states !== 2 : cells.length > 1000;
  return isCrowded ? "2rem" : "1.55rem";
}

function markParts(mark: Mark | undefined): HTMLElement[] {
  if (!mark) return [];
  const strength = mark.isFaint ? "later" : "next";
  if (mark.direction)
    return [h("i", { class: `way ${mark.direction} ${strength}` }, icon(mark.direction))];
  const ring = h("i", { class: `ring ${strength}` });
  return mark.badge ? [ring, h("i", { class: "badge", "data-text": mark.badge })] : [ring];
}

function paint(cell: HTMLElement, look: Look, board: Board | undefined): void {
  const face = cell.firstElementChild as HTMLElement;
  cell.setAttribute("aria-label", look.spoken);
  face.className = `face ${look.classes}`;
  for (const [name, value] of Object.entries(look.style))
    face.style.setProperty(name, String(value));
  face.replaceChildren(h("b", {}, look.text), ...markParts(look.mark));
  if (look.weight) face.append(h("i", { class: "weight" }, look.weight));
  if (look.tag) face.append(h("i", { class: "tag", "data-text": look.tag }));
  if (board?.drawing?.kind === "hex") face.append(h("i", { class: "plate" }));
}

/** A board to look at only. */
export function thumbnail(board: Board, overlay: Overlay = {}): HTMLElement {
  const cell = (look: Look): HTMLElement => {
    const element = h("span", { class: "cell" }, h("span"));
    paint(element, look, board);
    element.removeAttribute("aria-label");
    return element;
  };
  const cells = looksOf(board, overlay).map(cell);
  const grid = h("span", { class: "board" }, ...cells);
  const frame = h("span", { class: "thumbnail", "aria-hidden": "true" }, grid);
  arrange(frame, grid, cells, board);
  drawBackdrop(grid, board);
  return frame;
}

/** Gives a board its proportions, and each cell its place if that is not in a plain grid. */
function arrange(frame: HTMLElement, grid: HTMLElement, cells: HTMLElement[], board: Board): void {
  const drawing = placing(board);
  const [columns, rows] = drawing?.extent ?? [board.size[1], board.size[0]];
  frame.style.setProperty("--rows", String(rows));
  frame.style.setProperty("--columns", String(columns));
  grid.dataset.family = board.puzzle;
  if (drawing) grid.dataset.layout = drawing.kind;
  else delete grid.dataset.layout;
  for (const [cell, centre] of drawing?.centres.entries() ?? []) {
    if (!centre) {
      cells[cell]?.remove();
      continue;
    }
    cells[cell]?.style.setProperty("--x", String(centre[0]));
    cells[cell]?.style.setProperty("--y", String(centre[1]));
  }
}

function drawBackdrop(grid: HTMLElement, board: Board): void {
  const drawing = placing(board);
  grid.querySelector(".backdrop")?.remove();
  if (drawing && drawing.kind !== "hex") grid.prepend(backdrop(board, drawing));
}
