/** The board being entered, and what a tap on it does. */

import { locate } from "../board/cells.js";
import type { Overlay } from "../board/looks.js";
import { type Board, edit, read } from "../engine.js";

export type Tool = "cells" | "holes" | "wiring" | "order" | "swap" | "goal";

const MOST_UNDONE = 200;

export class Draft {
  board: Board;
  #tool: Tool = "cells";
  readonly #earlier: string[] = [];
  /** The first cell of a swap. */
  #held: number | undefined;
  /** While tiles are tapped in order, the number of them that have been. */
  #placed = 0;
  /** The free button that is being wired. */
  button = 0;

  constructor(board: Board) {
    this.board = board;
    this.#fitTool();
  }

  get tools(): Tool[] {
    if (this.board.puzzle === "slide") return ["swap", "order", "goal"];
    return this.board.request.buttons
      ? ["cells", "holes", "wiring", "goal"]
      : ["cells", "holes", "goal"];
  }

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.#tool = tool;
    this.#held = undefined;
    this.#placed = 0;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0 || this.#placed > 0;
  }

  /** The board that taps change: the goal, while that is being drawn. */
  get shown(): Board {
    return this.#tool === "goal" ? edit(this.board, { kind: "clear" }) : this.board;
  }

  get overlay(): Overlay {
    const { cells, request } = this.board;
    if (this.#tool === "wiring")
      return { button: this.button, chosen: request.buttons?.[this.button] };
    if (this.#tool !== "order") return { chosen: this.#held === undefined ? [] : [this.#held] };
    return { unknown: cells.flatMap((_, cell) => (this.#isPlaced(cell) ? [] : [cell])) };
  }

  get advice(): string {
    const isFlip = this.board.puzzle === "flip";
    return {
      cells: "Tap cells until the board matches yours.",
      holes: "Tap a cell to remove it, or to bring it back.",
      wiring: `Tap each cell that button ${this.button + 1} changes.`,
      order: `Tap where tile ${this.#placed + 1} is on your board.`,
      swap:
        this.#held === undefined
          ? "Tap two cells to swap them."
          : "Now tap the cell to swap it with.",
      goal: isFlip ? "Tap cells to draw the goal." : "Swap tiles to arrange the goal.",
    }[this.#tool];
  }

  /** Takes a board that was not made by a tap. */
  replace(board: Board): void {
    const hadButtons = this.tools.includes("wiring");
    const isRewired =
      !hadButtons &&
      board.request.buttons &&
      String(board.cells) === String(this.board.cells) &&
      board.goal === this.board.goal;
    this.#change(board);
    this.tool = isRewired ? "wiring" : this.#tool;
    this.#fitTool();
  }

  undo(): void {
    if (this.#placed > 0) {
      this.#placed -= 1;
      return;
    }
    const id = this.#earlier.pop();
    if (id) this.board = read(id);
    this.#held = undefined;
    this.#fitTool();
  }

  tap(cell: number): void {
    if (this.#tool === "holes") this.toggleHole(cell);
    else if (this.#tool === "wiring") this.#wire(cell);
    else if (this.#tool === "order") this.#place(cell);
    else if (this.board.puzzle === "slide") this.#swap(cell);
    else this.#show(edit(this.shown, { kind: "cycle", ...locate(this.board, cell) }));
  }

  set(cell: number, value: number): void {
    if (this.#tool === "order") this.tool = "swap";
    this.#show(edit(this.shown, { kind: "set", ...locate(this.board, cell), value }));
  }

  /** A new hole is cut from the free buttons too. */
  toggleHole(cell: number): void {
    const { request } = this.board;
    const buttons = request.buttons?.map((cells) => cells.filter((other) => other !== cell));
    this.#change(edit({ ...request, buttons }, { kind: "hole", ...locate(this.board, cell) }));
  }

  addButton(): void {
    const buttons = [...(this.board.request.buttons ?? []), []];
    this.#change(read({ ...this.board.request, buttons }));
    this.button = buttons.length - 1;
  }

  removeButton(): void {
    const buttons = this.board.request.buttons?.filter((_, index) => index !== this.button);
    this.#change(read({ ...this.board.request, buttons }));
    this.#fitTool();
  }

  #wire(cell: number): void {
    const toggled = (cells: number[]): number[] =>
      cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell];
    const buttons = this.board.request.buttons?.map((cells, index) =>
      index === this.button ? toggled(cells) : cells,
    );
    this.#change(read({ ...this.board.request, buttons }));
  }

  #isPlaced(cell: number): boolean {
    const tile = this.board.cells[cell] ?? 0;
    return tile > 0 && tile <= this.#placed;
  }

  /** A tap on the tile placed last takes it back. */
  #place(cell: number): void {
    if (this.#isPlaced(cell)) {
      if (this.board.cells[cell] === this.#placed) this.#placed -= 1;
      return;
    }
    this.#placed += 1;
    this.#change(
      edit(this.board, { kind: "set", ...locate(this.board, cell), value: this.#placed }),
    );
    if (this.#placed === this.board.cells.length - 1) this.tool = "swap";
  }

  #swap(cell: number): void {
    const held = this.#held;
    this.#held = held === undefined ? cell : undefined;
    if (held !== undefined) this.set(cell, this.shown.cells[held] ?? 0);
  }

  #show(edited: Board): void {
    const goal = edited.request.board;
    this.#change(this.#tool === "goal" ? read({ ...this.board.request, goal }) : edited);
  }

  #change(board: Board): void {
    if (board.id === this.board.id) return;
    if (this.#earlier.push(this.board.id) > MOST_UNDONE) this.#earlier.shift();
    this.board = board;
  }

  #fitTool(): void {
    if (!this.tools.includes(this.#tool)) this.tool = this.tools[0] as Tool;
    this.button = Math.min(this.button, (this.board.request.buttons?.length ?? 1) - 1);
  }
}
