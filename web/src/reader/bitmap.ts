/** Decoding an image, for the page and for the reader's worker. */

/** More pixels than a phone's screen has cost time, and show no more of a board. */
const MOST_PIXELS = 2048 * 2048;

/** Draws a file on a canvas, at `scale`, and if `isTurned` a quarter turn clockwise. */
export async function decode(
  file: Blob,
  isTurned = false,
): Promise<{ pen: OffscreenCanvasRenderingContext2D; scale: number }> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("it is damaged, or cut short");
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const [width, height] = [scaled(bitmap.width), scaled(bitmap.height)];
  const canvas = isTurned ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  if (isTurned) pen.setTransform(0, 1, -1, 0, height, 0);
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { pen, scale };
}
