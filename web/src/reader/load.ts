/** Loads the rest of this folder, which is no part of the first load. */

import { h } from "../ui/dom.js";
import type * as Reader from "./index.js";

declare const READER_SCRIPT_URL: string;
declare const READER_STYLE_URL: string;

let loading: Promise<typeof Reader> | undefined;
let failures = 0;

export function loadReader(): Promise<typeof Reader> {
  if (loading) return loading;
  const link = h("link", { rel: "stylesheet", href: READER_STYLE_URL });
  const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  document.head.append(link);
  // A browser remembers that an import failed, so another try needs another address.
  const script = new URL(READER_SCRIPT_URL + (failures ? `?${failures}` : ""), location.href);
  loading = Promise.all([import(script.href), styled]).then(
    ([reader]) => reader,
    () => {
      link.remove();
      [loading, failures] = [undefined, failures + 1];
      throw new Error("the image reader could not be downloaded: check your connection");
    },
  );
  return loading;
}
