/** The board being entered, and what a tap on it does. */

import { isSeated, locate } from "../board/cells.js";
import { type Board, edit, read } from "../engine.js";
import { buttonName } from "../words.js";

export type Tool = "cells" | "wiring" | "holes" | "swap" | "order" | "goal";

/** All that an entry consists of. It is saved whole, and Undo brings it back whole. */
export interface State {
  id: string;
  tool: Tool;
  /** What was assumed in reading the board. */
  remarks?: string[];
  /** While tiles are being entered, those that have been. The others only fill the board up. */
  entered?: number[];
  /** The first cell of a swap. */
  held?: number;
  /** The button that is being learned, and the cells that differ after it was pressed. */
  button?: number;
  after?: Record<number, number>;
  /** What the holes hide. */
  whole?: string;
}

const MOST_UNDONE = 2000;

export function toolsOf({ puzzle }: Board): [Tool, ...Tool[]] {
  return puzzle === "slide" ? ["swap", "order", "goal"] : ["cells", "wiring", "holes", "goal"];
}

export function freshState(board: Board): State {
  return { id: board.id, tool: toolsOf(board)[0], remarks: board.plain_remarks };
}

export function isSameEntry(a: State, b: State): boolean {
  const content = ({ id, entered, after }: State): string => JSON.stringify([id, entered, after]);
  return content(a) === content(b);
}

function hasChanges(state: State | undefined): boolean {
  return Object.keys(state?.after ?? {}).length > 0;
}

export class Draft {
  #board: Board;
  #state: State;
  readonly earlier: State[];
  /** The entry before a run of changes to the size and the rules, which may lead back to it. */
  #revised: { from: State; board: Board; to: string } | undefined;
  #atGoal: { of: Board; board: Board } | undefined;

  constructor(state: State, earlier: State[]) {
    this.#board = read(state.id);
    this.#state = state;
    this.earlier = earlier;
  }

  get board(): Board {
    return this.#board;
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  /** Whether the board is not yet the one in the game, and so must not be judged. */
  get isHalfMade(): boolean {
    return this.#state.entered !== undefined || this.#state.button !== undefined;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0 || this.isHalfMade;
  }

  /** The lowest tile that is still to be entered. */
  get nextTile(): number {
    const entered = new Set(this.#state.entered);
    let tile = 1;
    while (entered.has(tile)) tile += 1;
    return tile;
  }

  /** The cells that the button being learned has changed. */
  get changed(): number[] {
    const after = this.#state.after ?? {};
    return Object.keys(after)
      .map(Number)
      .filter((cell) => after[cell] !== this.#board.cells[cell]);
  }

  /** The board that taps change. */
  get shown(): Board {
    const [board, { tool, after }] = [this.#board, this.#state];
    if (tool === "wiring" && after)
      return { ...board, cells: board.cells.map((state, cell) => after[cell] ?? state) };
    if (tool !== "goal") return board;
    if (this.#atGoal?.of !== board)
      this.#atGoal = { of: board, board: edit(board, { kind: "clear" }) };
    return this.#atGoal.board;
  }

  /** An entry that has begun outlasts a change of tool, and one that has not is dropped. */
  use(tool: Tool): void {
    this.#dropUnbegun();
    const entered = this.#state.entered ?? (tool === "order" ? [] : undefined);
    this.#state = { ...this.#state, tool, entered, held: undefined };
  }

  undo(): void {
    // An entry that Clear has emptied is still there to bring back.
    const last = this.earlier.at(-1);
    const wasCleared = this.isHalfMade && Boolean(last?.entered?.length || hasChanges(last));
    if (!wasCleared && this.#dropUnbegun()) return;
    const state = this.earlier.pop();
    if (!state) return;
    if (state.id !== this.#board.id) this.#board = read(state.id);
    this.#state = state;
  }

  /** Starts again from another board. */
  replace(board: Board): void {
    this.#change(board, freshState(board), {});
  }

  /** A pasted board is the one after the press, if a button of that puzzle is being learned. */
  paste(board: Board): void {
    const rules = (of: Board): string => edit(of, { kind: "clear" }).id;
    if (!this.#isLearning || rules(board) !== rules(this.#board)) this.replace(board);
    else this.#showAfter(board.cells);
  }

  /** Takes the same board under other rules, or in another size. */
  revise(board: Board): void {
    const run = this.#revised?.to === this.#board.id ? this.#revised : undefined;
    const { from, board: first } = run ?? { from: this.#state, board: this.#board };
    this.#revised = { from, board: first, to: board.id };
    const shape = ({ size, cells, request }: Board): string =>
      JSON.stringify([size, cells, request.states, request.buttons]);
    if (shape(board) === shape(first)) this.#change(board, { ...from, remarks: undefined }, {});
    else this.replace(board);
  }

  /** Clears what is on show: the goal, the board after a press, or the board. */
  clear(): void {
    const { tool, entered } = this.#state;
    const goal = this.#board.puzzle === "flip" ? "off" : "blank-last";
    if (tool === "goal") this.#change(read({ ...this.#board.request, goal }));
    else if (this.#isLearning) this.#change(this.#board, { after: {} });
    else {
      const cells = tool === "wiring" ? { tool: "cells" as const } : {};
      const entry = entered ? { entered: [], tool: "order" as const } : cells;
      this.#change(edit(this.#board, { kind: "clear" }), entry);
    }
  }

  tap(cell: number): void {
    const { tool } = this.#state;
    const value = this.shown.cells[cell];
    if (tool === "holes") this.toggleHole(cell);
    else if (value === null || value === undefined)
      throw new Error("that is a hole, which a tap under Holes fills");
    else if (tool === "order") this.#place(cell, value);
    else if (this.#board.puzzle === "slide") this.#hold(cell);
    else if (tool === "wiring" && !this.#isLearning) this.#chooseCell(cell);
    else this.set(cell, (value + 1) % (this.#board.request.states ?? 2));
  }

  /** Gives a light a state, or brings a tile to a cell. A hole stays as it is. */
  set(cell: number, value: number): void {
    const { shown } = this;
    if (shown.cells[cell] === null) return;
    const source = this.#isLearning ? this.#board : shown;
    const edited = edit(source, { kind: "set", ...locate(shown, cell), value });
    const { tool, entered } = this.#state;
    if (tool === "goal") this.#change(edit(this.#board, { kind: "goal", drawn: edited.id }));
    else if (this.#isLearning)
      this.#showAfter(shown.cells.map((state, at) => (at === cell ? value : state)));
    else if (!entered) this.#change(edited);
    else {
      const others = entered.filter((tile) => tile !== value && tile !== shown.cells[cell]);
      this.#enter(edited, [...others, value]);
    }
  }

  /** Typing a first tile over the goal begins an entry, so the rest are not made up. */
  type(cell: number, value: number): void {
    const { puzzle, solved, cells } = this.#board;
    const begins = puzzle === "slide" && solved && cell === 0 && value < cells.length;
    if (begins && this.#state.tool === "swap") this.use("order");
    this.set(cell, value);
  }

  /** Takes back a tile that was entered, or turns a light off. */
  erase(cell: number): void {
    const { entered, tool } = this.#state;
    const tile = this.#board.cells[cell];
    if (this.#board.puzzle === "flip") this.set(cell, 0);
    else if (entered && tool !== "goal")
      this.#change(this.#board, { entered: entered.filter((other) => other !== tile) });
  }

  toggleHole(cell: number): void {
    const { whole } = this.#state;
    const board = edit(this.#board, { kind: "hole", ...locate(this.#board, cell), whole });
    this.#change(board, { whole: board.whole });
  }

  /** Exchanges two tiles, by their numbers. */
  exchange(first: number, second: number): void {
    const place = locate(this.#board, this.#board.cells.indexOf(first));
    this.#change(edit(this.#board, { kind: "set", ...place, value: second }), { tool: "swap" });
  }

  /** Begins to learn a button. */
  choose(button: number): void {
    const { button: begun = button } = this.#state;
    if (begun !== button && hasChanges(this.#state))
      throw new Error(`first finish button ${buttonName(this.#board, begun)}, with Done or Cancel`);
    this.#state = { ...this.#state, tool: "wiring", button, after: this.#state.after ?? {} };
  }

  cancel(): void {
    if (!this.#dropUnbegun()) this.#change(this.#board, { button: undefined, after: undefined });
  }

  /** Unless the button was `pressed` in the game, the board stays as it was. */
  learn(pressed: boolean): void {
    const [{ button = 0 }, { cells: after }] = [this.#state, this.shown];
    const board = edit(this.#board, { kind: "learn", button, after, pressed });
    this.#change(board, { button: undefined, after: undefined });
  }

  addButton(): void {
    const { request } = this.#board;
    const buttons = [...(request.buttons ?? []), []];
    this.#change(read({ ...request, buttons }), { button: buttons.length - 1, after: {} });
  }

  removeButton(): void {
    const { request } = this.#board;
    const buttons = request.buttons?.filter((_, index) => index !== this.#state.button);
    const done = { button: undefined, after: undefined, whole: undefined };
    this.#change(read({ ...request, buttons }), done);
  }

  get #isLearning(): boolean {
    return this.#state.tool === "wiring" && this.#state.button !== undefined;
  }

  #chooseCell(cell: number): void {
    if (!isSeated(this.#board)) throw new Error("tap a button first, or Cells to change the board");
    this.choose(cell);
  }

  #showAfter(cells: Board["cells"]): void {
    const differing = cells.flatMap((state, cell) =>
      state === null || state === this.#board.cells[cell] ? [] : [[cell, state]],
    );
    this.#change(this.#board, { after: Object.fromEntries(differing) });
  }

  /** A tap on a tile that has been entered takes it back. */
  #place(cell: number, tile: number): void {
    if (this.#state.entered?.includes(tile)) this.erase(cell);
    else this.set(cell, this.nextTile);
  }

  /** The last cell can only hold what is left over. */
  #enter(board: Board, entered: number[]): void {
    const isWhole = entered.length >= board.cells.length - 1;
    this.#change(board, isWhole ? { entered: undefined, tool: "swap" } : { entered });
  }

  #hold(cell: number): void {
    const { held, tool } = this.#state;
    this.#state = { ...this.#state, held: held === undefined ? cell : undefined };
    if (held === undefined) return;
    const value = this.shown.cells[held] ?? 0;
    if (tool === "goal") this.set(cell, value);
    else this.#change(edit(this.#board, { kind: "set", ...locate(this.#board, cell), value }));
  }

  /** Ends an entry in which nothing has been entered, and says whether there was one. */
  #dropUnbegun(): boolean {
    const { entered, button, tool } = this.#state;
    if (entered?.length === 0)
      this.#state = { ...this.#state, entered: undefined, tool: tool === "order" ? "swap" : tool };
    else if (button !== undefined && !hasChanges(this.#state))
      this.#state = { ...this.#state, button: undefined, after: undefined };
    else return false;
    return true;
  }

  #change(board: Board, changes: Partial<State> = {}, base: Partial<State> = this.#state): void {
    const stale = board.id === this.#board.id ? {} : { remarks: undefined };
    const state = { ...base, ...stale, held: undefined, ...changes, id: board.id } as State;
    if (!isSameEntry(state, this.#state)) this.earlier.push(this.#state);
    if (this.earlier.length > MOST_UNDONE) this.earlier.shift();
    if (board.id !== this.#board.id) this.#board = board;
    this.#state = state;
  }
}
