/** The worker that reads an image. It is asked once, and then ended, which frees its memory. */

import { initReader, readImage } from "../../engine/src/images.js";
import type { Corners, Reading, TilewiseError } from "../engine.js";
import { decode } from "../reader/bitmap.js";
import type { FromReader, ToReader } from "./messages.js";

async function pixelsOf(file: Blob): Promise<{ pixels: ImageData; scale: number }> {
  const { pen, scale } = await decode(file);
  return { pixels: pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height), scale };
}

function times(corners: Corners, scale: number): Corners {
  return corners.map(([x, y]) => [x * scale, y * scale]) as Corners;
}

function doubt({ reading }: Reading): number {
  return reading.confident ? 0 : 1 + reading.doubts.length;
}

async function read({ module, image, picture, attempts }: ToReader): Promise<Reading | undefined> {
  const [{ pixels, scale }, solved] = await Promise.all([
    pixelsOf(image),
    picture && pixelsOf(picture),
    initReader(module),
  ]);
  let best: Reading | undefined;
  for (const hints of attempts) {
    const corners = hints.corners && times(hints.corners, scale);
    try {
      const found = await readImage(pixels, { ...hints, corners, picture: solved?.pixels });
      found.reading.corners = times(found.reading.corners, 1 / scale);
      if (!best || doubt(found) < doubt(best)) best = found;
    } catch (error) {
      if ((error as TilewiseError).kind !== "no-board") throw error;
    }
  }
  return best;
}

const send = (message: FromReader): void => postMessage(message);

self.onmessage = ({ data }: MessageEvent<ToReader>): Promise<void> =>
  read(data).then(
    (found) => send({ found }),
    ({ kind, cause, message }: TilewiseError) => send({ error: kind ? cause : message }),
  );
