export { edit, presets, read, template, wiring } from "./board.js";
export { Game, type Playback, Profile } from "./game.js";
export { init } from "./load.js";
export { type Series, Solver } from "./solver.js";
export type * from "./types.js";
