// Walks through every view of an image, and calls `look` with its name at each.

import { cell, heading, press, site } from "./harness.js";
import { COLOURS, NO_BOARD, NUMBERS, PICTURE, pasteScene, SOLVED_PICTURE } from "./scenes.js";

export async function tourImages(page, look) {
  const lookAndClose = async (name) => {
    await page.getByRole("dialog").waitFor();
    await look(name);
    await page.keyboard.press("Escape");
  };
  const shows = (selector) => page.locator(selector).first().waitFor();
  await page.goto(site.url);
  await page.getByLabel("Puzzle").selectOption("lights-out");
  await heading(page, "Nothing to do yet");
  await look("empty");
  await press(page, "Screenshot");
  await lookAndClose("screenshot");

  await pasteScene(page, NUMBERS);
  await shows(".over-image .tile");
  await look("image-numbers");
  await cell(page, 4).click();
  await lookAndClose("which-tile");
  await pasteScene(page, COLOURS);
  await shows(".over-image .light");
  await look("image-colours");
  await press(page, "Colours");
  await lookAndClose("colours");

  await pasteScene(page, NO_BOARD);
  await heading(page, "No board found");
  await shows(".frame");
  await look("no-board");
  await press(page, "Next");
  await look("size-and-kind");
  await press(page, "Read it");
  await shows(".over-image");
  await look("in-doubt");

  await pasteScene(page, PICTURE);
  await shows(".frame");
  await press(page, "Tiles of a picture?");
  await look("solved-picture");
  await pasteScene(page, SOLVED_PICTURE);
  await shows(".with-picture.over-image");
  await shows(".proved");
  await look("image-picture");
  await cell(page, 4).click();
  await lookAndClose("which-piece");
  await press(page, "Follow");
  await shows(".of-picture .step");
  await look("follow-picture");
}
