/** What an entry remembers of the image that it was read from. Images are kept apart, by key. */

import type { Board, Corners, Family, Size } from "../engine.js";
import { forget, keep, restore } from "../storage.js";

/** What the player has settled, which every further reading of the image keeps to. */
export interface Told {
  puzzle?: Family;
  size?: Size;
  states?: number;
  corners?: Corners;
  /** The key of the solved picture. */
  picture?: string;
}

export interface Shot {
  image: string;
  /** Its width and height in pixels. */
  extent: [number, number];
  told: Told;
  /** None if no board was found. */
  found?: Found;
  /** The corners, while the player is placing them. */
  frame?: Corners;
  /** Whether the player has yet to check a reading that is in doubt. */
  isUnsure?: boolean;
  /** The chosen board that did not fit the reading, and the rules that took its place. */
  displaced?: { id: string; by: string };
}

export interface Found {
  corners: Corners;
  /** As they were read. Those that differ on the board have been mended. */
  cells: Board["cells"];
  doubts: number[];
  /** The state that the player gives to each of the reader's colours. */
  order?: number[];
  /** Why the reader is unsure. */
  why?: string;
  /** The goal that the solved picture gave. */
  goal?: Board["cells"];
}

/** Where the tiles' faces come from: the image shows the board `id` between the corners. */
export interface Cut {
  image: string;
  corners: Corners;
  id: string;
  /** Whether the tiles have no numbers in the game. */
  isPicture: boolean;
}

const CUTS = "cut:";

/** Whether the board waits for the player to place its corners, or to check it. */
export function isUnsettled(shot: Shot | undefined): boolean {
  return Boolean(shot?.frame || shot?.isUnsure);
}

/** The cells that are in doubt, and have not been mended. */
export function doubtsOf(board: Board, shot: Shot | undefined): number[] {
  const { doubts = [], cells = [] } = (shot?.isUnsure && shot.found) || {};
  return doubts.filter((cell) => cells[cell] === board.cells[cell]);
}

export function cutOf(board: Board, { image, found, told }: Shot): Cut | undefined {
  if (!found || board.puzzle !== "slide") return undefined;
  return { image, corners: found.corners, id: board.id, isPicture: told.picture !== undefined };
}

/** Hands the tiles' faces on to the next screen that opens `board`. */
export function keepCut(board: Board, cut: Cut | undefined): void {
  if (cut) keep(CUTS + board.id, JSON.stringify(cut));
  else forget(CUTS + board.id);
}

export function recallCut(board: Board): Cut | undefined {
  return restore(CUTS + board.id, JSON.parse);
}
