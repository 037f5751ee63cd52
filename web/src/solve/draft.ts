/** The board being entered, and what a tap on it does. */

import { isSeated, locate, placeOf } from "../board/cells.js";
import { hasRepeats, tilesOf } from "../board/tiles.js";
import { type Board, edit, read, template } from "../engine.js";
import { buttonName } from "../words.js";
import { type Brush, brushed, brushesOf } from "./brushes.js";
import { type Cut, cutOf, isUnsettled, type Shot } from "./shot.js";

export type Tool =
  "image" | "cells" | "wiring" | "edges" | "holes" | "swap" | "order" | "tiles" | "goal";

/** All that an entry consists of. It is saved whole, and Undo brings it back whole. */
export interface State {
  id: string;
  tool: Tool;
  brush?: Brush;
  /** What was assumed in reading the board. */
  remarks?: string[];
  /** While tiles are being entered, those that have been. The others only fill the board up. */
  entered?: number[];
  /** The first cell of a swap or an edge, or the tile that others are made like. */
  held?: number;
  /** The button that is being learned, and the cells that differ after it was pressed. */
  button?: number;
  after?: Record<number, number>;
  /** What the holes hide. */
  whole?: string;
  /** The image that the board was read from, and the faces that its tiles have there. */
  shot?: Shot;
  cut?: Cut;
}

const MOST_UNDONE = 2000;

export function toolsOf(board: Board, shot?: Shot): [Tool, ...Tool[]] {
  if (shot) return ["image", ...toolsOf(board)];
  if (board.puzzle === "flip")
    return ["cells", board.drawing?.kind === "graph" ? "edges" : "wiring", "holes", "goal"];
  // An entry in order knows each tile by its name.
  return hasRepeats(board) ? ["swap", "tiles", "goal"] : ["swap", "order", "tiles", "goal"];
}

export function freshState(board: Board): State {
  return { id: board.id, tool: toolsOf(board)[0], remarks: board.plain_remarks };
}

export function isSameEntry(a: State, b: State): boolean {
  const content = ({ id, entered, after, shot }: State): string =>
    JSON.stringify([id, entered, after, shot]);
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
    const { entered, button, shot } = this.#state;
    return entered !== undefined || button !== undefined || isUnsettled(shot);
  }

  get isLearning(): boolean {
    return this.#state.tool === "wiring" && this.#state.button !== undefined;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0 || this.isHalfMade;
  }

  /** The lowest tile that is still to be entered. */
  get nextTile(): number {
    const entered = new Set(this.#state.entered);
    return Math.min(...tilesOf(this.#board).filter((tile) => tile > 0 && !entered.has(tile)));
  }

  /** What a tap does, under a tool that has several uses. */
  get brush(): Brush | undefined {
    const brushes = brushesOf(this.#board, this.#state.tool);
    return brushes.find((brush) => brush === this.#state.brush) ?? brushes[0];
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
  use(tool: Tool, brush?: Brush): void {
    if (tool === "tiles" && this.#state.entered?.length)
      throw new Error("first finish entering the tiles, or Clear them");
    this.#dropUnbegun();
    const entered = this.#state.entered ?? (tool === "order" ? [] : undefined);
    this.#state = { ...this.#state, tool, brush, entered, held: undefined };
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
    if (!this.isLearning || rules(board) !== rules(this.#board)) this.replace(board);
    else this.showAfter(board.cells);
  }

  /** Takes the cells after a press of the button that is being learned. */
  showAfter(cells: Board["cells"]): void {
    const differing = cells.flatMap((state, cell) =>
      state === null || state === this.#board.cells[cell] ? [] : [[cell, state]],
    );
    this.#change(this.#board, { after: Object.fromEntries(differing) });
  }

  /** Starts again from a board that was read from an image. */
  takeReading(board: Board, shot: Shot, remarks?: string[]): void {
    this.#change(board, { tool: "image", shot, remarks }, {});
  }

  /** Shows an image for its corners to be placed. The entry waits underneath. */
  reframe(shot: Shot): void {
    const remarks = shot.found && this.#state.remarks;
    this.#change(this.#board, { tool: "image", shot, remarks });
  }

  /** Goes back to the reading, or with none to the entry from before the image. */
  leaveFrame(): void {
    const { shot } = this.#state;
    const plain = { ...this.#state, tool: toolsOf(this.#board)[0], shot: undefined };
    const before = shot?.found
      ? { ...this.#state, shot: { ...shot, frame: undefined } }
      : (this.earlier.findLast((state) => !state.shot || state.shot.found) ?? plain);
    this.#change(read(before.id), before, {});
  }

  /** Takes the player's word that a reading is right. */
  confirm(): void {
    const { shot } = this.#state;
    this.#change(this.#board, { shot: shot && { ...shot, isUnsure: undefined } });
  }

  /** Turns to another puzzle. Cells that were read from an image stay, if they fit it. */
  pick(puzzle: Board): void {
    try {
      const board = read({ ...puzzle.request, board: this.#board.request.board });
      this.#restart(this.#fitsShot(puzzle) ? board : puzzle);
    } catch {
      this.replace(puzzle);
    }
  }

  /** Takes the same board under other rules, or in another size. */
  revise(board: Board): void {
    const run = this.#revised?.to === this.#board.id ? this.#revised : undefined;
    const { from, board: first } = run ?? { from: this.#state, board: this.#board };
    this.#revised = { from, board: first, to: board.id };
    const shape = ({ size, cells, request, drawing }: Board): string =>
      JSON.stringify([size, cells, request.states, request.buttons, drawing?.kind]);
    if (shape(board) === shape(first)) this.#change(board, { ...from, remarks: undefined }, {});
    else this.#restart(board);
  }

  /** Clears what is on show: the goal, the edges, the kinds of tile, a press, or the board. */
  clear(): void {
    const { tool, entered } = this.#state;
    const { request, size } = this.#board;
    const imageless = { shot: undefined, cut: undefined };
    if (tool === "goal") this.#change(this.#withPlainGoal());
    else if (tool === "edges") this.#change(read({ ...request, edges: [] }));
    else if (tool === "tiles")
      this.#change(template({ puzzle: "slide", size, metric: request.metric }), imageless);
    else if (this.isLearning) this.#change(this.#board, { after: {} });
    else {
      const cells = tool === "wiring" || tool === "image" ? { tool: toolsOf(this.#board)[0] } : {};
      const entry = entered ? { entered: [], tool: "order" as const } : cells;
      this.#change(edit(this.#board, { kind: "clear" }), { ...imageless, ...entry });
    }
  }

  tap(cell: number): void {
    const [{ tool }, { brush }] = [this.#state, this];
    const value = this.shown.cells[cell];
    const fillsHole = tool === "image" && value === null && this.#board.puzzle === "flip";
    if (tool === "holes" || fillsHole) this.toggleHole(cell);
    else if (brush === "wall") this.#change(brushed(this.#board, brush, cell));
    else if (value === null && this.#board.puzzle === "slide")
      throw new Error("that is a wall, which a tap under Tiles removes");
    else if (value === null || value === undefined)
      throw new Error("that is a hole, which a tap under Holes fills");
    else if (tool === "order") this.#place(cell, value);
    else if (brush === "alike") this.#liken(cell);
    else if (brush === "gap" || brush === "open") this.#change(brushed(this.#board, brush, cell));
    else if (this.#board.puzzle === "slide" || tool === "edges") this.#hold(cell);
    else if (tool === "wiring" && !this.isLearning) this.#chooseCell(cell);
    else this.set(cell, (value + 1) % (this.#board.request.states ?? 2));
  }

  /** Gives a light a state, or brings a tile to a cell. A hole stays as it is. */
  set(cell: number, value: number): void {
    const { shown } = this;
    if (shown.cells[cell] === null) return;
    const source = this.isLearning ? this.#board : shown;
    const edited = edit(source, { kind: "set", ...locate(shown, cell), value });
    const { tool, entered } = this.#state;
    if (tool === "goal" && shown.tiling) {
      const from = edited.cells.findIndex((tile, at) => at !== cell && tile !== shown.cells[at]);
      if (from >= 0) this.#join(from, cell);
    } else if (tool === "goal") this.#change(edit(this.#board, { kind: "goal", drawn: edited.id }));
    else if (this.isLearning)
      this.showAfter(shown.cells.map((state, at) => (at === cell ? value : state)));
    else if (!entered) this.#change(edited);
    else {
      const others = entered.filter((tile) => tile !== value && tile !== shown.cells[cell]);
      this.#enter(edited, [...others, value]);
    }
  }

  /** Typing a first tile over the goal begins an entry, so the rest are not made up. */
  type(cell: number, value: number): void {
    const { solved, cells, first_state: first = 0, request } = this.#board;
    const last = first + (request.states ?? 2) - 1;
    if (first > 0 && (value < first || value > last))
      throw new Error(`the cells go from ${first} to ${last}, not ${value}`);
    const isFirst = cell === cells.findIndex((tile) => tile !== null);
    const begins = solved && isFirst && cells.includes(value);
    if (begins && this.#state.tool === "swap" && !hasRepeats(this.#board)) this.use("order");
    this.set(cell, value - first);
  }

  /** Takes the board with a tile under a new name. */
  rename(board: Board): void {
    this.#change(board);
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
    const tool = this.#state.tool === "image" ? "image" : "swap";
    this.#change(edit(this.#board, { kind: "set", ...place, value: second }), { tool });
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

  #fitsShot({ puzzle, size, drawing }: Board): boolean {
    const { found, frame } = this.#state.shot ?? {};
    const isLike = puzzle === this.#board.puzzle && String(size) === String(this.#board.size);
    return Boolean(found && !frame && isLike && !drawing);
  }

  /** Starts again from another board, but keeps the image if it still shows that. */
  #restart(board: Board): void {
    const { shot } = this.#state;
    // With more states, a colour may stand for another one.
    const isUnsure =
      (board.request.states ?? 0) > (this.#board.request.states ?? 0) || shot?.isUnsure;
    if (shot && this.#fitsShot(board)) this.takeReading(board, { ...shot, isUnsure });
    else this.replace(board);
  }

  #chooseCell(cell: number): void {
    if (!isSeated(this.#board)) throw new Error("tap a button first, or Cells to change the board");
    this.choose(cell);
  }

  /** A tap on a tile that has been entered takes it back. */
  #place(cell: number, tile: number): void {
    if (this.#state.entered?.includes(tile)) this.erase(cell);
    else this.set(cell, this.nextTile);
  }

  /** The last cell can only hold what is left over. */
  #enter(board: Board, entered: number[]): void {
    const isWhole = entered.length >= tilesOf(board).length - 1;
    this.#change(board, isWhole ? { entered: undefined, tool: "swap" } : { entered });
  }

  #hold(cell: number): void {
    const { held } = this.#state;
    this.#state = { ...this.#state, held: held === undefined ? cell : undefined };
    if (held !== undefined && held !== cell) this.#join(held, cell);
  }

  /** Makes the tool's edit of two cells. */
  #join(first: number, second: number): void {
    const [board, { tool }] = [this.#board, this.#state];
    const kind = tool === "edges" ? "edge" : tool === "goal" ? "swap-goal" : "swap";
    this.#change(edit(board, { kind, from: placeOf(board, first), to: placeOf(board, second) }));
  }

  /** The first tile stays held, so that each of its likes takes one tap. */
  #liken(cell: number): void {
    const { held } = this.#state;
    if (held === undefined || held === cell) this.#hold(cell);
    else this.#change(brushed(this.#board, "alike", cell, held), { held });
  }

  #withPlainGoal(): Board {
    const { puzzle, request, tiling } = this.#board;
    try {
      return read({ ...request, goal: puzzle === "flip" ? "off" : "blank-last" });
    } catch (error) {
      if (!tiling) throw error;
      // These tiles have no usual order, so only the open cells can be filled.
      return edit(this.#board, { kind: "goal", drawn: this.shown.id });
    }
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
    if (base.shot?.frame && state.shot && board.id !== this.#board.id)
      throw new Error("first finish with the corners, or Cancel");
    // Under other tools, the tiles take their faces with them.
    if (state.tool === "image" && state.shot?.found) state.cut = cutOf(board, state.shot);
    if (!isSameEntry(state, this.#state)) this.earlier.push(this.#state);
    if (this.earlier.length > MOST_UNDONE) this.earlier.shift();
    if (board.id !== this.#board.id) this.#board = board;
    this.#state = state;
  }
}
