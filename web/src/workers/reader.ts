/** The worker that reads an image. It is asked once, and then ended, which frees its memory. */

import { initReader, readImage } from "../../engine/src/images.js";
import type { Corners, Reading, TilewiseError } from "../engine.js";
import type { FromReader, ToReader } from "./messages.js";

/** More pixels than a phone's screen has cost time, and show no more of a board. */
const MOST_PIXELS = 2048 * 2048;

async function decode(file: Blob): Promise<{ pixels: ImageData; scale: number }> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("it is damaged, or cut short");
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const [width, height] = [scaled(bitmap.width), scaled(bitmap.height)];
  const pen = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { pixels: pen.getImageData(0, 0, width, height), scale };
}

function times(corners: Corners, scale: number): Corners {
  return corners.map(([x, y]) => [x * scale, y * scale]) as Corners;
}

async function read({ module, image, picture, attempts }: ToReader): Promise<Reading | undefined> {
  const [{ pixels, scale }, solved] = await Promise.all([
    decode(image),
    picture && decode(picture),
    initReader(module),
  ]);
  for (const hints of attempts) {
    const corners = hints.corners && times(hints.corners, scale);
    try {
      const found = await readImage(pixels, { ...hints, corners, picture: solved?.pixels });
      found.reading.corners = times(found.reading.corners, 1 / scale);
      return found;
    } catch (error) {
      if ((error as TilewiseError).kind !== "no-board") throw error;
    }
  }
  return undefined;
}

const send = (message: FromReader): void => postMessage(message);

self.onmessage = ({ data }: MessageEvent<ToReader>): Promise<void> =>
  read(data).then(
    (found) => send({ found }),
    ({ kind, cause, message }: TilewiseError) => send({ error: kind ? cause : message }),
  );
