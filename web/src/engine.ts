export * from "../engine/src/index.js";

declare global {
  interface TilewiseTypes {
    more_boards: true;
  }
}
