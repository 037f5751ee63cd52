import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, toJson, toText } from "./source.js";
import type { Board, Edit, Preset, Request, Source } from "./types.js";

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
  const apply = (row = 0, column = 0, value = 0): string => {
    const numbers = [
      count(row, "a row"),
      count(column, "a column"),
      count(value, "a value"),
    ] as const;
    return binding.edit(toText(source), change.kind, ...numbers);
  };
  if (change.kind === "clear") return JSON.parse(apply());
  if (change.kind === "resize") return JSON.parse(apply(change.rows, change.columns));
  return JSON.parse(apply(change.row, change.column, change.kind === "set" ? change.value : 0));
}
