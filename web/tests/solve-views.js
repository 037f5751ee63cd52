// Walks through every view of Solve, and calls `look` with its name at each.

import { cell, heading, link, pasteBoard, press, site } from "./harness.js";

export async function tourSolve(page, look) {
  const open = async (board, title) => {
    await page.goto(site.url + link(board));
    await (title ? heading(page, title) : page.locator(".proved").waitFor());
  };
  const lookAndClose = async (name) => {
    await look(name);
    await page.keyboard.press("Escape");
  };
  await open("10101/10101/00000/10101/10101");
  await look("solve-flip");
  await page.getByRole("button", { name: /size and rules/ }).click();
  await lookAndClose("rules");
  await pasteBoard(page, "XXO/XOO/OOO");
  await lookAndClose("paste");
  await open("00000/00000/00000/00001/00010", "No solution");
  await look("suspects");

  await page.getByLabel("Puzzle").selectOption("runescape-light-box");
  for (const index of [0, 6, 7, 13, 21]) await cell(page, index).click();
  await press(page, "Learn A");
  for (const index of [0, 6, 9]) await cell(page, index).click();
  await look("learning");
  await press(page, "Done");
  await press(page, "Learn B");
  for (const index of [0, 6, 7, 9, 13, 21]) await cell(page, index).click();
  await press(page, "Done");
  await heading(page, "2 of 8 buttons known");
  await press(page, "Learn C");
  for (const index of [7, 9, 13, 21]) await cell(page, index).click();
  await press(page, "Done");
  await page.getByText("there may be a shorter way").first().waitFor();
  await look("light-box");
  await open({ puzzle: "cubes", board: "2113" }, "3 presses");
  await look("cubes");
  await open({ puzzle: "runescape-lockbox", board: "00111/01211/12221/11211/11111" });
  await look("lockbox");

  await open("1 2 3 4/9 5 7 8/13 6 0 15/10 14 12 11");
  await look("solve-slide");
  await press(page, "In order");
  for (const index of [5, 2, 11]) await cell(page, index).click();
  await look("in-order");
  await press(page, "Earlier boards");
  await lookAndClose("earlier");
  await open("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "No solution");
  await look("swapped");
  await open("13 14 15 7/11 12 9 5/6 0 2 1/4 8 3 10", "No solution");
  await look("scrambled");
}
