export { edit, presets, read, read_pasted, template, wiring } from "./board.js";
export { Game, type Playback, Profile } from "./game.js";
export { initReader, readImage } from "./images.js";
export { init } from "./load.js";
export { Solver } from "./solver.js";
export type * from "./types.js";
export { analyze, check, generate, hint, make as new, solve } from "./verbs.js";
