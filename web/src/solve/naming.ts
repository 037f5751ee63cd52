import { tileName } from "../board/tiles.js";
import type { Board } from "../engine.js";
import { button, field, sheet } from "../ui/controls.js";
import { faint, faultLine, h } from "../ui/dom.js";
import { capital, causeOf, cellName } from "../words.js";
import { renamed } from "./brushes.js";

/** Asks what the tile in a cell is called, and passes on the board with that name. */
export function askName(board: Board, cell: number, take: (board: Board) => void): void {
  const value = tileName(board, board.cells[cell] ?? 0);
  const input = h("input", { value, "aria-label": "Name", autocapitalize: "characters" });
  const fault = faultLine();
  const use = (): void => {
    try {
      take(renamed(board, cell, input.value));
      dialog.close();
    } catch (error) {
      fault.textContent = `${capital(causeOf(error))}.`;
    }
  };
  input.onkeydown = (event): void => {
    if (event.key !== "Enter") return;
    // The key would go on to tap the cell that gets the focus back.
    event.preventDefault();
    use();
  };
  const dialog = sheet(
    capital(cellName(board, cell)),
    faint("A number, or a few letters. Tiles with one name are alike, and 0 is a gap."),
    field("Name", input),
    fault,
    button("Done", use, { kind: "primary" }),
  );
  input.focus();
  input.select();
}
