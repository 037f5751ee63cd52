import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, toJson, toText } from "./source.js";
import type { Board, Edit, Preset, Request, Source } from "./types.js";

const COUNTS = ["row", "column", "value", "rows", "columns", "states", "button", "cells"];

/** The named puzzles. */
export function presets(): Preset[] {
  requireLoaded();
  return JSON.parse(binding.presets());
}

/** Reads one board; `settings` act as the command line's flags do. Bad input throws. */
export function read(source: Source, settings: Request = {}): Board {
  requireLoaded();
  return JSON.parse(binding.read(toText(source), toJson(settings)));
}

/**
 * Reads a board under the rules of `chosen`, unless the text brings its own or is of the other
 * family. Its remarks tell of any change. `answers` are the settings that earlier errors asked for.
 */
export function read_pasted(text: string, chosen: Source, answers: Request = {}): Board {
  requireLoaded();
  return JSON.parse(binding.read_pasted(text, toText(chosen), toJson(answers)));
}

/** A board under these rules, with every light off or every tile at home. */
export function template(rules: Request): Board {
  requireLoaded();
  return JSON.parse(binding.template(toJson(rules)));
}

/** For each button of a flip board, in reading order, the cells that it changes. */
export function wiring(source: Source): number[][] {
  requireLoaded();
  return JSON.parse(binding.wiring(toText(source)));
}

/** The board after one change by hand, which need not leave it solvable. */
export function edit(source: Source, change: Edit): Board {
  requireLoaded();
  for (const [key, value] of Object.entries(change)) {
    if (COUNTS.includes(key)) count(value as number, key);
  }
  return JSON.parse(binding.edit(toText(source), toJson(change)));
}
