/** What lies behind the cells: a graph's edges, or the faces of a cube with their names. */

import type { Board, Drawing } from "../engine.js";
import { svg } from "../ui/dom.js";
import { onCube } from "./cells.js";
import { FOLD, type Point } from "./placing.js";

/** An edge that passed nearer than this to another cell would seem to end there. */
const CLEARANCE = 0.6;
const BEND = 1.4;
/** Beyond so many pairs of an edge and a cell, the edges are a blur however they run. */
const MOST_CHECKED = 200_000;
/** Text is laid out badly at sizes below a pixel, so a cell is this wide in the picture. */
const SCALE = 100;

export function backdrop(board: Board, drawing: Drawing): SVGElement {
  const viewBox = `0 0 ${scaled(drawing.extent)}`;
  const parts = drawing.kind === "cube" ? faces(board, drawing) : [edges(board, drawing)];
  return svg("svg", { class: "backdrop", viewBox, "aria-hidden": "true" }, ...parts);
}

function scaled(point: Point): string {
  return point.map((length) => Math.round(length * SCALE)).join(" ");
}

function edges({ request }: Board, { centres, extent }: Drawing): SVGElement {
  const pairs = request.edges ?? [];
  const others = pairs.length * centres.length > MOST_CHECKED ? [] : centres;
  const line = (pair: number[]): string => {
    const [[x, y], end] = pair.map((cell) => centres[cell]) as [Point, Point];
    const length = Math.hypot(end[0] - x, end[1] - y);
    const [across, down] = [(end[0] - x) / length, (end[1] - y) / length];
    const along = (point: Point): number => (point[0] - x) * across + (point[1] - y) * down;
    const aside = (point: Point): number => (point[1] - y) * across - (point[0] - x) * down;
    const isInWay = (centre: Point | null): boolean =>
      centre !== null &&
      Math.abs(aside(centre)) < CLEARANCE &&
      Math.abs(along(centre) - length / 2) < length / 2 - CLEARANCE;
    const inwards = aside([extent[0] / 2, extent[1] / 2]) < 0 ? -BEND : BEND;
    const bend = others.some(isInWay) ? inwards : 0;
    const pull: Point = [(x + end[0]) / 2 - down * bend, (y + end[1]) / 2 + across * bend];
    return `M${scaled([x, y])}Q${scaled(pull)} ${scaled(end)}`;
  };
  return svg("path", { class: "edges", d: pairs.map(line).join("") });
}

function faces(board: Board, { centres }: Drawing): SVGElement[] {
  const side = board.size[0] / 3;
  const [width, type] = [(side + (2 * FOLD) / 3) * SCALE, (side * SCALE) / 5.5];
  const [above, below, middle] = [-type * 0.55, width + type * 1.2, width / 2 + type / 3];
  // Each name stands in an empty corner of the net. The front touches those only at its corners.
  const labels: Record<string, [text: string, x: number, y: number, anchor: string]> = {
    top: ["← top", width + type / 3, middle - type, "start"],
    left: ["left ↓", width / 2, above, "middle"],
    front: ["front ↗", -type / 3, below, "end"],
    right: ["right ↓", width / 2, above, "middle"],
    back: ["back ↓", width / 2, above, "middle"],
    bottom: ["← bottom", width + type / 3, middle + type, "start"],
  };
  return centres.flatMap((centre, cell) => {
    const { face = "", row, column } = onCube(board, cell) ?? {};
    const label = labels[face];
    if (!centre || !label || row !== 0 || column !== 0) return [];
    const [text, x, y, anchor] = label;
    const corner = scaled([centre[0] - 0.5 - FOLD / 3, centre[1] - 0.5 - FOLD / 3]);
    return svg(
      "g",
      { transform: `translate(${corner})` },
      svg("rect", { width, height: width, rx: SCALE / 5 }),
      svg("text", { x, y, "text-anchor": anchor, "font-size": type }, text),
    );
  });
}
