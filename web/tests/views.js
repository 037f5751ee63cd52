// Walks through every view, and calls `look` with its name at each.

import { figure, heading, link, press, site, tile, typeKeys } from "./harness.js";
import { tourImages } from "./image-views.js";
import { tourSolve } from "./solve-views.js";

export async function tour(page, look) {
  const open = (path) => page.goto(site.url + path);
  const lookAndClose = async (name) => {
    await look(name);
    await page.keyboard.press("Escape");
  };
  await tourSolve(page, look);
  await tourImages(page, look);
  await open(link("10101/10101/00000/10101/10101"));
  await page.locator(".proved").waitFor();
  await press(page, "Help");
  await lookAndClose("help");
  await press(page, "Follow");
  await heading(page, "6 presses left");
  await look("follow-flip");

  await open(link("1 2 3 4/9 5 7 8/13 6 0 15/10 14 12 11"));
  await page.locator(".proved").waitFor();
  await press(page, "Follow");
  await page.locator(".steps button").first().waitFor();
  await look("follow-slide");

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
  await press(page, "Times");
  await lookAndClose("times");
  await press(page, "Solution");
  await look("replay");
}
