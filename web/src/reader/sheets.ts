/** The questions that the player can answer about an image. */

import { skinOf } from "../board/skins.js";
import { tileName } from "../board/tiles.js";
import type { Board, Family, Size } from "../engine.js";
import { button, choice, select, sheet, stepper } from "../ui/controls.js";
import { faint, faultLine, fill, group, h } from "../ui/dom.js";
import { capital, cellName } from "../words.js";
import { MOST_COLOURS } from "./boards.js";

export interface Shape {
  kind: Family | "picture";
  size: Size;
  states: number;
}

const KINDS: [Shape["kind"], string][] = [
  ["flip", "Lights"],
  ["slide", "Numbers"],
  ["picture", "A picture"],
];
const LONGEST_SIDE = { flip: 32, slide: 10, picture: 10 };

export function askShape(start: Shape, take: (shape: Shape) => void): void {
  const [shape, fields, fault] = [structuredClone(start), group("stack"), faultLine()];
  // Each field redraws only itself, so that what is being typed in the next one stays.
  const number = (label: string, value: number, most: number, set: (value: number) => void) => {
    const line = h("div");
    const change = (given = 0): void => {
      const fits = given >= 2 && given <= most;
      fault.textContent = fits ? "" : `${label} go from 2 to ${most}.`;
      if (!fits) return;
      set(given);
      fill(line, stepper(label, given, change));
      Object.assign(line.querySelector("input") ?? {}, { min: 2, max: most, required: true });
    };
    change(value);
    return line;
  };
  const setKind = (kind: Shape["kind"]): void => {
    const fitted = (side: number): number => Math.max(2, Math.min(side, LONGEST_SIDE[kind]));
    Object.assign(shape, { kind, size: shape.size.map(fitted) });
    draw();
  };
  const draw = (): void => {
    const { kind, size, states } = shape;
    fill(
      fields,
      choice("What the cells show", KINDS, kind, setKind),
      number("Rows", size[0], LONGEST_SIDE[kind], (rows) => size.splice(0, 1, rows)),
      number("Columns", size[1], LONGEST_SIDE[kind], (columns) => size.splice(1, 1, columns)),
      kind === "flip" &&
        number("Colours", states, MOST_COLOURS, (states) => Object.assign(shape, { states })),
    );
  };
  // A number that was just typed reaches `shape` a moment after its field loses the focus.
  const finish = (): void =>
    void setTimeout(() => {
      const isValid = [...fields.querySelectorAll("input")].every((it) => it.reportValidity());
      if (!dialog.open || !isValid) return;
      dialog.close();
      take(shape);
    });
  setKind(shape.kind);
  const dialog = sheet(
    "Size and kind",
    fields,
    fault,
    button("Read it", finish, { kind: "primary" }),
  );
}

/** Offers the tiles as they lie at the goal, on the `picture` that they make there, if there is one. */
export function askTile(
  board: Board,
  cell: number,
  { closeUp, picture }: { closeUp: HTMLElement; picture: string | undefined },
  take: (tile: number) => void,
): void {
  const key = (tile: number | null): HTMLElement => {
    if (tile === null) return h("span");
    const isNow = String(tile === board.cells[cell]);
    const name = h("b", {}, tile ? tileName(board, tile) : "Gap");
    const element = h("button", { type: "button", "aria-pressed": isNow }, name);
    element.onclick = (): void => {
      dialog.close();
      take(tile);
    };
    return element;
  };
  const pad = group(picture ? "pad on-picture" : "pad", ...board.goal_cells.map(key));
  pad.style.setProperty("--columns", String(board.size[1]));
  pad.style.setProperty("--rows", String(board.size[0]));
  if (picture) pad.style.backgroundImage = `url("${picture}")`;
  const about = faint(`${capital(cellName(board, cell))}. The two tiles change places.`);
  const dialog = sheet("Which tile is this?", group("asked", closeUp, about), pad);
  pad.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
}

/** Asks which state each colour is. `exchange` makes two states change places. */
export function askColours(
  board: () => Board,
  closeUp: (cell: number) => HTMLElement,
  exchange: (first: number, second: number) => void,
): void {
  const { cells, request } = board();
  const states = Array.from({ length: request.states ?? 2 }, (_, state) => state);
  const skin = skinOf(board());
  const names = states.map((state): [string, string] => {
    const name = skin?.states[state] ?? (state === 0 && "off");
    return [`${state}`, [!skin?.isWritten && `${state}`, name].filter(Boolean).join(", ")];
  });
  const samples = states.map((state) => cells.indexOf(state)).filter((cell) => cell >= 0);
  const row = (cell: number): HTMLElement => {
    const now = board().cells[cell] ?? 0;
    const menu = select(`The colour of ${cellName(board(), cell)}`, names, `${now}`, (state) => {
      exchange(now, Number(state));
      fill(rows, ...samples.map(row));
    });
    return group("field", closeUp(cell), menu);
  };
  const rows = group("stack", ...samples.map(row));
  const dialog = sheet(
    "Colours",
    faint("Number the colours in the order in which presses bring them round."),
    rows,
    button("Done", () => dialog.close(), { kind: "primary" }),
  );
}
