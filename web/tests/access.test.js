import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, visit } from "./harness.js";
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
