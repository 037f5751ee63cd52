export * from "../engine/src/index.js";
