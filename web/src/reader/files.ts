/** Getting an image from the player, and refusing one that is not fit to decode. */

import { checkPixels } from "../../engine/src/pixels.js";
import { hearImages } from "../solve/images.js";
import { button, sheet } from "../ui/controls.js";
import { type Child, faint, faultLine, group, h } from "../ui/dom.js";

const MOST_BYTES = 50e6;
const JPEG = { firstHeader: 0xffc0, start: 0xffd8, end: 0xffd9, scan: 0xffda };

/** Some browsers paint over the missing end of a JPEG, and a board cut short reads wrongly. */
async function isCutShort(file: Blob): Promise<boolean> {
  const bytes = new DataView(await file.arrayBuffer());
  const word = (at: number): number => (at + 1 < bytes.byteLength ? bytes.getUint16(at) : 0);
  if (word(0) !== JPEG.start) return false;
  let at = 2;
  // Headers are passed over by their lengths, as they may hold a whole thumbnail.
  while (word(at) >= JPEG.firstHeader && word(at) < 0xffff && word(at) !== JPEG.scan)
    at += 2 + word(at + 2);
  while (at < bytes.byteLength && word(at) !== JPEG.end) at += 1;
  return at >= bytes.byteLength;
}

/** An image's width and height. A browser tells them from the file's header, and decodes nothing. */
export async function measure(file: Blob): Promise<[number, number]> {
  if (file.size > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES / 1e6} MB`);
  const image = h("img", { src: URL.createObjectURL(file) });
  const isImage = await new Promise((known) => {
    image.onload = image.onerror = (event): void => known((event as Event).type === "load");
  });
  URL.revokeObjectURL(image.src);
  if (!isImage || file.type === "image/svg+xml")
    throw new Error("it is damaged, or is not a PNG, JPEG or WebP image");
  checkPixels(image.naturalWidth, image.naturalHeight);
  if (await isCutShort(file)) throw new Error("it is damaged, or cut short");
  return [image.naturalWidth, image.naturalHeight];
}

async function copiedImage(): Promise<Blob | undefined> {
  for (const item of await navigator.clipboard.read()) {
    const type = item.types.find((it) => it.startsWith("image/"));
    if (type) return item.getType(type);
  }
  return undefined;
}

/** Asks for an image: a file, a photo, or one that is pasted or dropped. */
export function askImage(
  title: string,
  about: string,
  take: (file: Blob) => void,
  ...more: Child[]
): HTMLDialogElement {
  const [closing, fault] = [new AbortController(), faultLine()];
  const choose = (file: Blob | undefined): void => {
    if (!file) return;
    closing.abort();
    dialog.close();
    take(file);
  };
  const field = (capture?: string): HTMLInputElement => {
    const input = h("input", { type: "file", accept: "image/*", capture, hidden: true });
    input.onchange = (): void => choose(input.files?.[0]);
    return input;
  };
  const [file, camera] = [field(), field("environment")];
  const paste = async (): Promise<void> => {
    try {
      const copied = await copiedImage();
      fault.textContent = copied ? "" : "The clipboard holds no image. Copy one first.";
      choose(copied);
    } catch {
      fault.textContent =
        "The browser kept the clipboard closed. Press Ctrl + V, or choose a file.";
    }
  };
  const first = button("Choose a file", () => file.click(), { icon: "picture", kind: "primary" });
  const dialog = sheet(
    title,
    h("p", {}, about),
    first,
    group(
      "ways",
      // Only a phone or a tablet opens its camera for a field.
      matchMedia("(pointer: coarse)").matches &&
        button("Take a photo", () => camera.click(), { icon: "camera" }),
      button("Paste an image", () => void paste(), { icon: "paste" }),
      ...more,
    ),
    fault,
    faint("You can also paste or drop an image on the page. It stays on this device."),
    file,
    camera,
  );
  // Ahead of the page, which would take the image for a new board.
  hearImages(choose, { capture: true, signal: closing.signal });
  dialog.addEventListener("close", () => closing.abort());
  first.focus();
  return dialog;
}
