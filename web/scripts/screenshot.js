// Draws a game on a phone, and pastes it into the page: for the tests and the benchmark.

/**
 * @typedef {object} Scene
 * @property {"flip" | "slide"} [puzzle] With none, the screen shows only its clock.
 * @property {(string | (number | null)[])[]} [board] Rows of tiles, or of states with null for a hole.
 * @property {boolean} [isPicture] Whether the tiles are cut from a picture, and have no numbers.
 * @property {boolean} [isBare] Whether to draw just the board, with no seams and no phone round it.
 * @property {number} [seed] Chooses the colours, the font and the picture.
 * @property {number} [scale] Of a screen of 1170 by 2532 pixels.
 * @property {number} [turn] The screen's tilt, in degrees.
 * @property {string} [type]
 */

/** The board's left, top and width on the screen, at a scale of 1. */
export const BOARD_AT = [85, 760, 1000];

/**
 * Runs in the browser, and returns the image as a data URL.
 * @param {Scene & { at: number[] }} scene
 */
export function draw({
  puzzle,
  board = [],
  isPicture,
  isBare,
  seed = 0,
  scale = 1,
  turn = 0,
  type,
  at,
}) {
  let state = seed * 7919 + 17;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  /** @type {(width: number, height: number) => CanvasRenderingContext2D} */
  const blank = (width, height) =>
    /** @type {CanvasRenderingContext2D} */ (
      Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")
    );
  const [left = 0, top = 0, width = 0] = at;
  const rows = board.map((row) => (typeof row === "string" ? [...row].map(Number) : row));
  const columns = rows[0]?.length ?? 1;
  const unit = width / Math.max(columns, rows.length);

  const picture = blank(width, width);
  for (let blot = 0; blot < 160; blot++) {
    picture.fillStyle = `hsl(${360 * random()} 70% ${25 + 55 * random()}%)`;
    picture.beginPath();
    picture.arc(width * random(), width * random(), 30 + 9000 / (blot + 8), 0, 7);
    picture.fill();
  }

  const [across, down] = isBare ? [unit * columns, unit * rows.length] : [1170, 2532];
  const pen = blank(across * scale, down * scale);
  const [hue, isDark] = [360 * random(), seed % 2 === 1];
  const font = ["sans-serif", "serif", "monospace"][seed % 3];
  const ink = isDark ? "#f2f2f2" : "#1c1c24";
  pen.fillStyle = `hsl(${hue} 25% ${isDark ? 8 : 96}%)`;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.scale(scale, scale);
  pen.translate(across / 2, down / 2);
  pen.rotate((turn * Math.PI) / 180);
  pen.translate(-across / 2, -down / 2);
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  /** @type {(text: string, size: number, x: number, y: number) => void} */
  const write = (text, size, x, y) => {
    [pen.font, pen.fillStyle] = [`bold ${size}px ${font}`, ink];
    pen.fillText(text, x, y);
  };
  if (!isBare) write("9:41", 50, 150, 80);
  if (!isBare && puzzle) {
    write("Daily puzzle", 96, 585, 380);
    write("Moves 12    Time 03:27", 54, 585, 580);
    write("New game", 60, 585, 2100);
    pen.translate(left, top);
  }

  const seam = isBare ? 0 : unit * (isPicture ? 0.01 : 0.04);
  const lights = [`hsl(${hue} 15% 30%)`, "#ffd84a", "#e8453c", "#35b5f0"];
  for (const [row, cells] of rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (cell === null || (puzzle === "slide" && cell === 0)) continue;
      const [x, y, side] = [column * unit + seam, row * unit + seam, unit - 2 * seam];
      if (isPicture) {
        const [homeX, homeY] = [
          ((cell - 1) % columns) * unit,
          Math.floor((cell - 1) / columns) * unit,
        ];
        pen.drawImage(picture.canvas, homeX + seam, homeY + seam, side, side, x, y, side, side);
        continue;
      }
      const tile = `hsl(${hue} 45% ${isDark ? 30 : 78}%)`;
      pen.fillStyle = puzzle === "flip" ? (lights[cell] ?? "") : tile;
      pen.beginPath();
      pen.roundRect(x, y, side, side, unit * 0.1);
      pen.fill();
      if (puzzle === "slide") write(String(cell), unit * 0.42, x + side / 2, y + side / 2);
    }
  }
  return pen.canvas.toDataURL(type);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {Scene} scene
 * @returns {Promise<string>} A data URL.
 */
export function screenshot(page, scene) {
  return page.evaluate(draw, { ...scene, at: BOARD_AT });
}

/**
 * Runs in the browser: pastes or drops a file where the focus is.
 * @param {{ url: string, how?: "paste" | "drop", text?: string }} given
 */
export function give({ url, how = "paste", text }) {
  const [, type, code = ""] = /^data:(.*?);base64,(.*)$/.exec(url) ?? [];
  const bytes = Uint8Array.from(atob(code), (byte) => byte.charCodeAt(0));
  const data = new DataTransfer();
  data.items.add(new File([bytes], "image.png", { type }));
  if (text) data.setData("text/plain", text);
  // Firefox empties the data that a made-up event is constructed with.
  const event = new Event(how, { bubbles: true, cancelable: true });
  document.activeElement?.dispatchEvent(
    Object.assign(event, { clipboardData: data, dataTransfer: data }),
  );
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
export function pasteImage(page, url) {
  return page.evaluate(give, { url });
}
