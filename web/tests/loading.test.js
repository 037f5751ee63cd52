import assert from "node:assert/strict";
import { test } from "node:test";
import { heading, link, press, site, visit } from "./harness.js";

const WALK = `?follow${link("1 2 3/4 0 6/7 5 8")}`;
const FAILURES = {
  "check your connection": (route) => route.abort(),
  "the server said 503": (route) => route.fulfill({ status: 503 }),
  "cut short or damaged": (route) => route.fulfill({ body: "<p>Sign in to use this network" }),
};

test("a failed download of the engine gives its cause, and can be tried again", async (t) => {
  const page = await visit(t);
  for (const [cause, fail] of Object.entries(FAILURES)) {
    await page.route("**/*.wasm", fail, { times: 1 });
    await page.goto("about:blank");
    await page.goto(site.url + WALK);
    await page.getByText(cause).waitFor();
    assert.doesNotMatch(await page.locator("main").textContent(), /browser/);
    await press(page, "Try again");
    await heading(page, "2 moves left");
  }
});

test("only a browser that cannot run the engine is blamed", async (t) => {
  const page = await visit(t);
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await page.getByText("This browser lacks WebAssembly").waitFor();
});

test("a failed download of the worker gives its cause, and can be tried again", async (t) => {
  const prepare = (page) => page.context().route("**/solver-*.js", (route) => route.abort());
  const page = await visit(t, WALK, { prepare });
  await page.locator(".obstacle").getByText("check your connection").waitFor();
  await page.context().unrouteAll();
  await press(page, "Try again");
  await heading(page, "2 moves left");
});
