/** Tiles cut from the player's own image, which never leaves the device. */

import { forget, keep, recall } from "../storage.js";
import { button, sheet, toggle } from "../ui/controls.js";
import { faint, faultLine, fill, group, h } from "../ui/dom.js";

const SIDE_PIXELS = 900;
const MOST_BYTES = 50e6;

let shownUrl = "";

/** The middle square of an image, small enough to store. */
async function cut(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("too large");
  const image = await createImageBitmap(file);
  const side = Math.min(image.width, image.height);
  const canvas = h("canvas", { width: SIDE_PIXELS, height: SIDE_PIXELS });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, SIDE_PIXELS, SIDE_PIXELS);
  pen.drawImage(
    image,
    (image.width - side) / 2,
    (image.height - side) / 2,
    side,
    side,
    0,
    0,
    SIDE_PIXELS,
    SIDE_PIXELS,
  );
  image.close();
  return canvas.toDataURL("image/jpeg", 0.85).replace(/^.*,/, "");
}

function storedPicture(): Blob | undefined {
  try {
    const bytes = Uint8Array.from(atob(recall("picture") ?? ""), (byte) => byte.charCodeAt(0));
    return bytes.length > 0 ? new Blob([bytes], { type: "image/jpeg" }) : undefined;
  } catch {
    return undefined;
  }
}

/** Dresses the tiles under `area` as the player has chosen. */
export function wearPicture(area: HTMLElement): void {
  const picture = storedPicture();
  URL.revokeObjectURL(shownUrl);
  shownUrl = picture ? URL.createObjectURL(picture) : "";
  area.style.setProperty("--picture", picture ? `url("${shownUrl}")` : "none");
  area.classList.toggle("pictured", Boolean(picture));
  area.classList.toggle("numberless", Boolean(picture) && recall("numbers") === "off");
}

export function choosePicture(area: HTMLElement): void {
  const file = h("input", { type: "file", accept: "image/*", "aria-label": "Image" });
  const [options, fault] = [group("stack"), faultLine()];
  const change = (store: () => void): void => {
    store();
    wearPicture(area);
    drawOptions();
  };
  let removed: string | null = null;
  const remove = (): void => {
    removed = recall("picture");
    change(() => forget("picture"));
  };
  const drawOptions = (): void => {
    const isOn = area.classList.contains("pictured");
    const showNumbers = (shown: boolean): void =>
      change(() => keep("numbers", shown ? "on" : "off"));
    fill(
      options,
      isOn && toggle("Show numbers", recall("numbers") !== "off", showNumbers),
      isOn && button("Remove the picture", remove),
      !isOn && removed && button("Undo", () => change(() => keep("picture", removed as string))),
      button("Done", () => dialog.close(), { kind: "primary" }),
    );
  };
  file.onchange = async (): Promise<void> => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    // Choosing the same file again would be no change.
    file.value = "";
    const picture = await cut(chosen).catch(() => undefined);
    fault.textContent = picture
      ? ""
      : "That file is not an image that this browser can read, or is over 50 MB.";
    if (picture) change(() => keep("picture", picture));
  };
  drawOptions();
  const dialog = sheet(
    "Picture tiles",
    faint("Choose any image. It stays on this device."),
    file,
    fault,
    options,
  );
}
