/** Addresses: `#ID` solves a board, `?follow#ID` and `?play#ID` open it, and `?play` is the menu. */

import type { Board } from "./engine.js";
import { readBoard } from "./limits.js";

export type View = "solve" | "follow" | "play";

export function address(view: View, board?: Board): string {
  const url = new URL(location.href);
  url.search = view === "solve" ? "" : view;
  url.hash = board?.id ?? "";
  return url.href;
}

export function currentView(): View {
  const query = new URLSearchParams(location.search);
  return (["follow", "play"] as const).find((view) => query.has(view)) ?? "solve";
}

/** The board in the address. A broken one throws. */
export function linkedBoard(): Board | undefined {
  return location.hash ? readBoard(location.href) : undefined;
}

/** Solve opens at learning the button `learn`, if one is given. */
export function go(view: View, board?: Board, learn?: number): void {
  history.pushState({ learn }, "", address(view, board));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keeps the address in step with what is shown. */
export function settle(view: View, board?: Board, state: object | null = null): void {
  try {
    history.replaceState(state, "", address(view, board));
  } catch {
    // Safari refuses after many quick changes, and the next one catches up.
  }
}
