// Takes one measurement in Chromium for bench/web.py: `measure.js NAME BOARDS.jsonl` prints JSON.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./chromium.js";
import { pasteImage, screenshot } from "./screenshot.js";
import { serve } from "./serve.js";
import { DIST, WEB } from "./shell.js";

const TAPS = 100;
/** A browser that has just started keeps the cores busy by itself. */
const BROWSER_START_MS = 2000;
const STRAIN_MS = 15_000;
const STRAIN_MOVES = 15;

const [name = "", file] = process.argv.slice(2);
const boards = file ? readFileSync(file, "utf8").trim().split("\n") : [];
const browser = await launch();
let sent = 0;
const site = await serve(DIST, 0, (_, bytes) => {
  sent += bytes;
});

/**
 * A first visit, with nothing cached.
 * @param {string} [board]
 * @param {() => void} [watcher] Runs before the page's own script.
 */
async function visit(board = "", watcher = () => {}) {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watcher);
  await page.goto(`${site.url}#${encodeURIComponent(board)}`);
  return page;
}

/** The most memory of its own that any page's process holds just now. */
async function pageMemory() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const statuses = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  return (
    1024 * Math.max(...statuses.map((status) => Number(/RssAnon:\s*(\d+)/.exec(status)?.[1] ?? 0)))
  );
}

/** @type {Record<string, () => Promise<unknown>>} */
const MEASUREMENTS = {
  /** All that the server sends until the page can work offline. */
  async load() {
    const page = await visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    return sent;
  },

  /** All that the server sends from the first use of the image reader until that works offline. */
  async reader() {
    const page = await visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    sent = 0;
    await pasteImage(page, await screenshot(page, JSON.parse(boards[0] ?? "")));
    await page.locator(".over-image").waitFor();
    const isKept = async () => {
      const kept = await (await caches.open((await caches.keys())[0] ?? "")).keys();
      return kept.some(({ url }) => url.includes("/reader-"));
    };
    while (!(await page.evaluate(isKept))) await page.waitForTimeout(50);
    return sent;
  },

  /** The screenshots of the next measurement, as data URLs. */
  async drawings() {
    const page = await browser.newPage();
    return Promise.all(
      boards.map((board, seed) => screenshot(page, { ...JSON.parse(board), seed })),
    );
  },

  /** For each board, the time from pasting its screenshot, on a first visit, to its reading on show. */
  async screenshots() {
    const readings = [];
    for (const [seed, board] of boards.entries()) {
      const page = await visit("", () => {
        addEventListener("paste", () => performance.mark("pasted"), { capture: true });
        const note = () => document.querySelector(".over-image") && performance.mark("read");
        new MutationObserver(note).observe(document, { childList: true, subtree: true });
      });
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const image = await screenshot(page, { ...JSON.parse(board), seed });
      await page.waitForTimeout(BROWSER_START_MS);
      await pasteImage(page, image);
      await page.locator(".over-image").waitFor();
      const reading = await page.evaluate(() => {
        const time = (/** @type {string} */ mark) =>
          performance.getEntriesByName(mark)[0]?.startTime ?? Number.NaN;
        return { id: location.hash.slice(1), seconds: (time("read") - time("pasted")) / 1000 };
      });
      readings.push(reading);
      await page.close();
    }
    return readings;
  },

  /** Milliseconds from each tap to its answer being in the document. */
  async taps() {
    const page = await visit();
    await page.getByText("Nothing to do yet").first().waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    return page.evaluate(async (taps) => {
      const cells = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cell"));
      const times = [];
      for (let tap = 0; tap < taps; tap++) {
        await new Promise((rested) => setTimeout(rested, 50));
        const answered = new Promise((heard) => {
          const answer = /** @type {Element} */ (document.querySelector(".answer > div"));
          new MutationObserver(heard).observe(answer, { childList: true });
        });
        const start = performance.now();
        cells[(tap * tap + Math.floor(tap / 3)) % cells.length]?.click();
        await answered;
        times.push(performance.now() - start);
      }
      return times;
    }, TAPS);
  },

  /** For each board, the time from opening its link to its proof. */
  async cold() {
    const proofs = [];
    for (const board of boards) {
      const page = await visit(board, () => {
        const note = () => document.querySelector(".proved") && performance.mark("proved");
        new MutationObserver(note).observe(document, { childList: true, subtree: true });
      });
      const length = Number.parseInt(await page.locator(".proved h2").innerText(), 10);
      const time = await page.evaluate(
        () => performance.getEntriesByName("proved")[0]?.startTime ?? Number.NaN,
      );
      proofs.push({ length, seconds: time / 1000 });
      await page.close();
    }
    return proofs;
  },

  /** The npm package proves all the boards with one new solver, and then with others. */
  async engine() {
    const files = await serve(join(WEB, "engine/dist"), 0);
    const page = await browser.newPage();
    await page.goto(`${files.url}index.js`);
    await page.waitForTimeout(BROWSER_START_MS);
    const result = await page.evaluate(async (boards) => {
      const { init, Solver } = await import(location.href);
      await init();
      const prove = () => {
        const [solver, start] = [new Solver(), performance.now()];
        const answers = boards.map((board) => solver.solve(board, { optimal: true }));
        const seconds = (performance.now() - start) / 1000;
        return { seconds, lengths: answers.map(({ length }) => length) };
      };
      const [first, , third] = [prove(), prove(), prove()];
      return { ...first, optimised: third.seconds };
    }, boards);
    files.close();
    return result;
  },

  /** Peak memory, and the longest that the page was busy, while it works as hard as it can. */
  async strain() {
    const page = await visit("", () => {
      const note = (/** @type {PerformanceObserverEntryList} */ tasks) => {
        for (const { duration } of tasks.getEntries())
          performance.mark("busy", { detail: duration });
      };
      new PerformanceObserver(note).observe({ type: "longtask" });
    });
    let bytes = 0;
    for (const board of boards) {
      await page.goto(`${site.url}#${encodeURIComponent(board)}`);
      const longer = page.getByRole("button", { name: "Search longer" });
      for (const end = Date.now() + STRAIN_MS; Date.now() < end; await page.waitForTimeout(100)) {
        bytes = Math.max(bytes, await pageMemory());
        if (await longer.isVisible()) await longer.click();
      }
    }
    // The last board is the largest: it is followed and played too, and both are opened again.
    const link = `#${encodeURIComponent(boards.at(-1) ?? "")}`;
    const tasks = [];
    const pauses = () =>
      page.evaluate(() =>
        performance
          .getEntriesByName("busy")
          .map((mark) => /** @type {PerformanceMark} */ (mark).detail),
      );
    tasks.push(...(await pauses()));
    for (const view of ["follow", "play", "follow", "play"]) {
      await page.goto(`${site.url}?${view}${link}`);
      await page.locator(".arena").waitFor();
      if (view === "play" && !(await page.locator(".steps").count()))
        await page.keyboard.press("g");
      await page.locator(".steps").waitFor();
      for (let move = 0; move < STRAIN_MOVES; move++) {
        await page.keyboard.press(move % 5 === 4 ? "u" : "Space");
        await page.waitForTimeout(300);
      }
      tasks.push(...(await pauses()));
    }
    // The browser reports no task of under 50 ms.
    return { bytes, milliseconds: Math.max(50, ...tasks) };
  },
};

try {
  const measure = MEASUREMENTS[name];
  if (!measure) throw new Error(`the measurements are ${Object.keys(MEASUREMENTS).join(", ")}`);
  console.log(JSON.stringify(await measure()));
} finally {
  await browser.close();
  site.close();
}
