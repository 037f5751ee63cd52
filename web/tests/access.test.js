import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, visit } from "./harness.js";
import { tourImages } from "./image-views.js";
import { tourSolve } from "./solve-views.js";
import { tour } from "./views.js";

// Set to a folder, this keeps a picture of every view.
const { SCREENSHOTS } = process.env;
const SETTINGS = {
  "phone-light": { ...PHONE, colorScheme: "light" },
  "desktop-dark": { ...DESKTOP, colorScheme: "dark" },
};

for (const [setting, options] of Object.entries(SETTINGS)) {
  test(`axe finds nothing, and nothing overflows, in any view: ${setting}`, async (t) => {
    const prepare = (page) => page.addInitScript(axe.source);
    const page = await visit(t, "", { ...options, reducedMotion: "reduce", prepare });
    const faults = [];
    await tour(page, async (view) => {
      if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${setting}-${view}.png` });
      const { violations } = await page.evaluate(() =>
        window.axe.run({ resultTypes: ["violations"] }),
      );
      faults.push(...violations.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].target}`));
      const overflows = await page.evaluate(
        () => document.documentElement.scrollWidth > innerWidth,
      );
      if (overflows) faults.push(`${view}: too wide`);
    });
    assert.deepEqual(faults, []);
  });
}

/** What a player needs is on the screen as it opens, clear of the dock, and large enough. */
function misfits() {
  scrollTo(0, 0);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isSeen = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hits = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return hits(top + 2) && hits(bottom - 2);
  };
  const needed = document.querySelector("dialog[open]")
    ? all("dialog .primary, dialog .row button")
    : all(
        ".dock .primary, .summary .lead, .summary .button, :not(.framing) > .scroller, .frame, .strip button",
      );
  const height = (element) => element.getBoundingClientRect().height;
  const small = [
    ...all(".tools button, .dock button").filter((element) => height(element) < 44),
    ...all(".badge").filter((badge) => Number.parseFloat(getComputedStyle(badge).fontSize) < 12),
  ];
  const cropped = all(".scroller").filter((it) => it.scrollWidth > it.clientWidth + 1);
  return [...cropped, ...needed.filter((element) => !isSeen(element)), ...small].map(
    (it) => it.textContent,
  );
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
]) {
  test(`Solve's answer and main action are in view at ${width}x${height}`, async (t) => {
    const page = await visit(t, "", { viewport: { width, height }, reducedMotion: "reduce" });
    const faults = [];
    const look = async (view) => {
      faults.push(...(await page.evaluate(misfits)).map((text) => `${view}: ${text}`));
    };
    await tourSolve(page, look);
    await tourImages(page, look);
    assert.deepEqual(faults, []);
  });
}
