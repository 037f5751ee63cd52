/** The choice of a flip board's layout, in the sheet of rules. */

import { type Board, type Drawing, edit } from "./engine.js";
import { checkSize } from "./limits.js";
import { field, select } from "./ui/controls.js";

type Kind = Drawing["kind"] | "square";

const KINDS: [Kind, string][] = [
  ["square", "Squares"],
  ["hex", "Hexagons"],
  ["cube", "A cube"],
  ["graph", "A graph"],
];
const [USUAL_SIDE, USUAL_FACE, USUAL_GRAPH] = [5, 3, 6];

function laidOut(board: Board, kind: Kind): Board {
  if (kind === "graph") return edit(board, { kind, cells: USUAL_GRAPH });
  if (kind === "cube") return withFace(board, USUAL_FACE);
  // The size of a net or a ring says nothing of the grid that is wanted.
  const isGrid = board.drawing?.kind !== "cube" && board.size[0] > 1;
  const [rows, columns] = isGrid ? board.size : [USUAL_SIDE, USUAL_SIDE];
  return edit(board, { kind: "layout", layout: kind, rows, columns });
}

export function withFace(board: Board, side: number | undefined): Board {
  if (side === undefined) throw new Error("enter the side of a face in digits");
  checkSize([3 * side, 4 * side]);
  return edit(board, { kind: "layout", layout: "cube", rows: side, columns: side });
}

/** A graph is offered only where there is a board on which to draw its edges. */
export function layoutField(
  board: Board,
  offersGraph: boolean,
  change: (make: () => Board) => void,
): HTMLElement {
  const chosen = board.drawing?.kind ?? "square";
  const kinds = KINDS.filter(([kind]) => kind !== "graph" || offersGraph || kind === chosen);
  const choose = (kind: Kind): void => change(() => laidOut(board, kind));
  return field("Layout", select("Layout", kinds, chosen, choose));
}
