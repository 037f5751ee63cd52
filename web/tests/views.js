// Walks through every view, and calls `look` with its name at each.

import { cell, figure, heading, link, press, site, tile, typeKeys } from "./harness.js";

export async function tour(page, look) {
  const open = (path) => page.goto(site.url + path);
  const lookAndClose = async (name) => {
    await look(name);
    await page.keyboard.press("Escape");
  };
  await open(link("10101/10101/00000/10101/10101"));
  await page.locator(".proved").waitFor();
  await look("solve-flip");
  await page.getByRole("button", { name: /size and rules/ }).click();
  await lookAndClose("rules");
  await press(page, "Paste");
  await press(page, "Use this board");
  await lookAndClose("paste");
  await press(page, "Help");
  await lookAndClose("help");
  await press(page, "Follow");
  await heading(page, "6 presses left");
  await look("follow-flip");

  await open(
    link({ board: "1203/01_2/3310", states: 4, buttons: [[0, 1], [2, 3, 7], [4, 8, 9], [5]] }),
  );
  await heading(page, "No solution");
  await press(page, "Wiring");
  await look("wiring");

  await open(link("1 2 3 4/9 5 7 8/13 6 0 15/10 14 12 11"));
  await page.locator(".proved").waitFor();
  await look("solve-slide");
  await press(page, "Follow");
  await page.locator(".steps button").first().waitFor();
  await look("follow-slide");
  await press(page, "Edit");
  await press(page, "In order");
  await cell(page, 5).click();
  await look("in-order");

  await open(`?play${link("1 2 3/4 0 6/7 5 8")}`);
  await figure(page, "Par", 2);
  await tile(page, 2).click();
  await press(page, "Guide");
  await look("play");
  await press(page, "More");
  await lookAndClose("more");
  await page.getByRole("link", { name: "Play" }).click();
  await look("menu");
  await page.goBack();
  await typeKeys(page, "k", "k", "h");
  await page.getByText("Where moves were lost").waitFor();
  await look("won");
  await press(page, "Solution");
  await look("replay");
}
