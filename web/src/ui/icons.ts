import { svg } from "./dom.js";

const PATHS = {
  U: "M12 19V5M6 11l6-6 6 6",
  D: "M12 5v14M6 13l6 6 6-6",
  L: "M19 12H5M11 6l-6 6 6 6",
  R: "M5 12h14M13 6l6 6-6 6",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  guide: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM15.5 8.5l-2 5-5 2 2-5z",
  more: "M5 12h.01M12 12h.01M19 12h.01M4.5 12h1M11.5 12h1M18.5 12h1",
  rules: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  paste: "M9 3h6v4H9zM9 5H6v16h12V5h-3M9.5 12h5M9.5 16h5",
  clear: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  link: "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "m5 13 4.5 4.5L19 7",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  goal: "M6 21V4h12l-3 4 3 4H6",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.8a3.2 3.2 0 1 0 0 6.4 3.2 3.2 0 0 0 0-6.4z",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18h.01",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17.1l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGElement {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
