/** What the card under the board says, with all that goes with it. */

import type { Overlay } from "../board/looks.js";
import type { Child } from "../ui/dom.js";
import type { Draft } from "./draft.js";

/** Runs a change to the draft, and redraws. */
export type Apply = (change: (draft: Draft) => void) => void;

export interface Card {
  heading: string;
  sentence: string;
  kind?: "proved" | "impossible";
  /** The first move, beside the heading. */
  first?: string;
  /** Buttons that come before the sentence, so that they are in view. */
  offers?: Child[];
  details?: Child[];
  overlay?: Overlay;
  /** The main action, if it is not Follow. */
  action?: { label: string; run: () => void };
  /** Whether there is a solution to follow. */
  isOpen?: boolean;
}
