/** How the engine's data is put to people, who count from 1. */

import { isRing, isSeated, keyOf, locate, onCube } from "./board/cells.js";
import { skinOf } from "./board/skins.js";
import { tileName } from "./board/tiles.js";
import type {
  Board,
  Direction,
  Distance,
  Level,
  Move,
  Place,
  Step,
  TilewiseError,
} from "./engine.js";
import { presetOf } from "./presets.js";

export const WAYS: Record<Direction, string> = { U: "up", D: "down", L: "left", R: "right" };

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With commas. `toLocaleString` would first hold the page up while it loads its tables. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function moveCount(board: Board, count: number): string {
  return board.puzzle === "flip" ? counted(count, "press", "presses") : counted(count, "move");
}

export function movesLeft(board: Board, { length, proved }: Distance): string {
  return `${proved ? "" : "At most "}${moveCount(board, length)} left`;
}

export function distance(known: Distance | null): string {
  return known ? `${known.proved ? "" : "≤ "}${grouped(known.length)}` : "…";
}

function place(row: number, column: number): string {
  return `row ${row + 1}, column ${column + 1}`;
}

export function cellName(board: Board, cell: number): string {
  if (isRing(board)) return `cell ${cell + 1}`;
  const cube = onCube(board, cell);
  const { row, column } = cube ?? locate(board, cell);
  return cube ? `${cube.face} face, ${place(row, column)}` : place(row, column);
}

/** A free button's letter, or else its number. */
export function buttonName(board: Board, index: number): string {
  return [...(presetOf(board)?.button_names ?? "")][index] ?? String(index + 1);
}

/** "button A", "cube 3" or "row 1, column 2". */
export function pressName(board: Board, index: number): string {
  if (board.drawing && isSeated(board)) return cellName(board, index);
  return pressParts(board, index)
    .map((part) => part.join(" "))
    .join(", ");
}

export function pressParts(board: Board, index: number): [noun: string, name: string][] {
  if (!isSeated(board)) return [["button", buttonName(board, index)]];
  const { row, column } = locate(board, index);
  const across = String(column + 1);
  if (board.size[0] === 1) return [[skinOf(board)?.noun ?? "cell", across]];
  return [
    ["row", String(row + 1)],
    ["column", across],
  ];
}

export function moveName(board: Board, move: Move): string {
  if (typeof move === "number") return `tile ${move}`;
  if ("cell" in move) return `${WAYS[move.move]} from ${place(...move.cell)}`;
  return pressName(board, keyOf(board, move));
}

/** Where a step's tile stands, if its name does not tell it from the others. */
export function startOf({ cells }: Board, { cell, tile = 0 }: Step): Place | undefined {
  return cell && cells.indexOf(tile) !== cells.lastIndexOf(tile) ? cell : undefined;
}

export function stepName(board: Board, step: Step): string {
  const [{ move, direction, tile }, start] = [step, startOf(board, step)];
  if (!direction) return `press ${moveName(board, move)}`;
  const name = `tile ${tileName(board, tile ?? Number(move))} ${WAYS[direction]}`;
  return start ? `${name} from ${place(...start)}` : name;
}

export function sizeName({ size, drawing }: Board): string {
  return (drawing?.kind === "cube" ? Array(3).fill(size[0] / 3) : size).join("×");
}

export function levelName(level: Level): string {
  return typeof level === "string" ? capital(level) : `Par ${level.length}`;
}

export function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** What went wrong, without the remedy: the engine words that as an option. */
export function causeOf(error: unknown): string {
  const { kind, cause, plain_cause, message } = Object(error) as TilewiseError;
  return kind ? (plain_cause ?? cause) : (message ?? String(error));
}

/** The same, after its place in a text that the player can see. */
export function placedCause(error: unknown): string {
  const { kind, line, column } = error as TilewiseError;
  const where = kind && line ? `line ${line}${column ? `, column ${column}` : ""}: ` : "";
  return where + causeOf(error);
}
