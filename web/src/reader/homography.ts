/** Between a board, taken as a square of side 1, and the image that shows it in perspective. */

import type { Corners, Point, Size } from "../engine.js";

/** Row by row. */
export type Matrix = [number, number, number, number, number, number, number, number, number];

export function toImage([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): Matrix {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  const [a, b] = [x1 - x0 + g * x1, x3 - x0 + h * x3];
  const [d, e] = [y1 - y0 + g * y1, y3 - y0 + h * y3];
  return [a, b, x0, d, e, y0, g, h, 1];
}

export function project([a, b, c, d, e, f, g, h, i]: Matrix, x: number, y: number): Point {
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** The corners of the `part` of a board of `size` that begins at a cell. It may reach outside. */
export function partOf(corners: Corners, size: Size, [row, column]: Point, part: Size): Corners {
  const corner = (across: number, down: number): Point =>
    project(
      toImage(corners),
      (column + across * part[1]) / size[1],
      (row + down * part[0]) / size[0],
    );
  return [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
}

/** The transform that lays the image's board on a square of side 1. */
export function toBoard(corners: Corners): DOMMatrix {
  const [a, b, c, d, e, f, g, h, i] = toImage(corners);
  return new DOMMatrix([a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, i]).inverse();
}

/** Whether the corners go clockwise round a shape with no dent, as those of any board do. */
export function isConvex(corners: Corners): boolean {
  return corners.every(([x, y], at) => {
    const [[nextX, nextY], [lastX, lastY]] = [1, 3].map((on) => corners[(at + on) % 4]) as Corners;
    return (nextX - x) * (lastY - y) > (nextY - y) * (lastX - x);
  });
}
