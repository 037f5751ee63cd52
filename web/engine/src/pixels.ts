import { count, refusal } from "./source.js";

/** The library's limit, which must hold here before any pixel is decoded or copied. */
const MOST_PIXELS = 50_000_000;

/** @internal */
export function checkPixels(width: number, height: number): void {
  if (count(width, "width") * count(height, "height") <= MOST_PIXELS) return;
  const limit = `the limit is ${MOST_PIXELS / 1e6} million`;
  throw refusal(`the image has ${width}×${height} pixels, and ${limit}`, "limit");
}
