import * as binding from "../generated/binding.js";
import { requireLoaded } from "./load.js";
import { count, toText } from "./source.js";
import type {
  Best,
  Board,
  Direction,
  Level,
  Move,
  Plan,
  Source,
  Status,
  Step,
  Win,
} from "./types.js";

/** A board being played. It keeps no clock and never solves: give it time, and offer it plans. */
export class Game {
  /** @internal */
  readonly raw: binding.Game;

  /** @internal */
  constructor(raw: binding.Game) {
    this.raw = raw;
  }

  /** Games of one puzzle and `level` share their records; any other board has its own. */
  static begin(source: Source, level: Level | null = null): Game {
    requireLoaded();
    return new Game(new binding.Game(toText(source), JSON.stringify(level)));
  }

  /** Throws if the save is damaged, or from a newer release. */
  static load(save: string): Game {
    requireLoaded();
    return new Game(binding.Game.load(save));
  }

  /** The whole game as versioned JSON. */
  save(): string {
    return this.raw.save();
  }

  /** The board that the game began with. */
  start(): Board {
    return JSON.parse(this.raw.start());
  }

  board(): Board {
    return JSON.parse(this.raw.board());
  }

  status(): Status {
    return JSON.parse(this.raw.status());
  }

  add_time(milliseconds: number): void {
    this.raw.add_time(milliseconds);
  }

  /** @deprecated Use `add_time`. */
  addTime(milliseconds: number): void {
    this.add_time(milliseconds);
  }

  /** An illegal move throws, and changes nothing. */
  play(move: Move): void {
    this.raw.play(JSON.stringify(move));
  }

  /** The tiles that can be pushed this way, nearest to the gap first. For a board with no `tiling`. */
  movable(direction: Direction): number[] {
    return JSON.parse(this.raw.movable(direction));
  }

  /** The moves that a tap on a cell can mean: more than one only beside several gaps. */
  moves_at(row: number, column: number): Step[] {
    return JSON.parse(this.raw.moves_at(count(row, "row"), count(column, "column")));
  }

  /** The moves in which one tile goes this way: more than one only with several gaps. */
  moves_towards(direction: Direction): Step[] {
    return JSON.parse(this.raw.moves_towards(direction));
  }

  /** False if there is no move to take back, or the game is won. */
  undo(): boolean {
    return this.raw.undo();
  }

  redo(): boolean {
    return this.raw.redo();
  }

  /** Takes back every move; `redo` can bring them back. */
  restart(): void {
    this.raw.restart();
  }

  /**
   * Takes a plan for the start, the board as it stands or any board between, and says whether it fits.
   * The plan in use is kept unless this one is shorter, so following hints always wins.
   */
  offer(asked: Source, plan: Plan): boolean {
    return this.raw.offer(toText(asked), JSON.stringify(plan));
  }

  /** The next move, once there is a plan. It counts against the score. */
  hint(): Step | null {
    return JSON.parse(this.raw.hint());
  }

  /** Every best move, once a plan made with `all` is offered for this board. It counts as a hint. */
  best_moves(): Step[] | null {
    return JSON.parse(this.raw.best_moves() ?? "null");
  }

  set_guided(guided: boolean): void {
    this.raw.set_guided(guided);
  }

  /** @deprecated Use `set_guided`. */
  setGuided(guided: boolean): void {
    this.set_guided(guided);
  }

  /** The next moves of the plan, while the game is guided. Each counts as a hint. */
  guide(most: number): Step[] {
    return JSON.parse(this.raw.guide(count(most, "most")));
  }

  /**
   * The next moves, which no `offer` changes from then on. After a slip there are none until a plan
   * for the board as it stands is offered. Each counts as a hint.
   */
  show(most: number): Step[] {
    return JSON.parse(this.raw.show(count(most, "most")));
  }

  /** The ID of the board after the moves shown, from which to search, unless its plan is proved. */
  horizon(): string | undefined {
    return this.raw.horizon();
  }

  /** @internal The moves that have been shown, and are still to be made. */
  shown(): Step[] {
    return JSON.parse(this.raw.shown());
  }

  /** @internal Like `undo`, but also from the goal. */
  step_back(): boolean {
    return this.raw.step_back();
  }

  /** The plan, to step through: from here, or after a win from the start. */
  playback(): Playback | null {
    const raw = this.raw.playback();
    return raw ? new Playback(raw) : null;
  }

  /** Releases the game's memory now, rather than when it is collected. */
  free(): void {
    this.raw.free();
  }
}

/** A place in a solution, apart from the game that it came from. */
export class Playback {
  readonly #raw: binding.Playback;

  /** @internal */
  constructor(raw: binding.Playback) {
    this.#raw = raw;
  }

  board(): Board {
    return JSON.parse(this.#raw.board());
  }

  /** How many moves have been shown. */
  position(): number {
    return this.#raw.position();
  }

  /** How many are still to come. */
  left(): number {
    return this.#raw.left();
  }

  upcoming(most: number): Step[] {
    return JSON.parse(this.#raw.upcoming(count(most, "most")));
  }

  forward(): boolean {
    return this.#raw.forward();
  }

  back(): boolean {
    return this.#raw.back();
  }
}

/** A player's records and settings. */
export class Profile {
  readonly #raw: binding.Profile;

  /** Throws if `save` is damaged, or from a newer release. */
  constructor(save?: string) {
    requireLoaded();
    this.#raw = new binding.Profile(save);
  }

  save(): string {
    return this.#raw.save();
  }

  /** Whether an arrow key names the way that the gap goes, rather than the tile. */
  get arrows_move_gap(): boolean {
    return this.#raw.arrows_move_gap();
  }

  set arrows_move_gap(gap: boolean) {
    this.#raw.set_arrows_move_gap(gap);
  }

  /** @deprecated Use `arrows_move_gap`. */
  get arrowsMoveGap(): boolean {
    return this.arrows_move_gap;
  }

  set arrowsMoveGap(gap: boolean) {
    this.arrows_move_gap = gap;
  }

  /** The records for boards like this at a level; with no level, for this very board. */
  best(source: Source, level: Level | null = null): Best | null {
    return JSON.parse(this.#raw.best(toText(source), JSON.stringify(level)));
  }

  /** The last hundred wins among those records, the latest first. */
  history(source: Source, level: Level | null = null): Win[] {
    return JSON.parse(this.#raw.history(toText(source), JSON.stringify(level)));
  }

  /** Counts a game that has just been won, and says whether it set a record. */
  record(game: Game): boolean {
    return this.#raw.record(game.raw);
  }
}
