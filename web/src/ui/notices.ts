/** Messages. None covers a screen: a brief one lies over the header, and others take their own room. */

import { button } from "./controls.js";
import { group, h } from "./dom.js";

const LONGEST = 400;
/** What fits the header of a small phone. */
const LONGEST_BRIEF = 64;
const BRIEF_MS = 2500;
const MS_A_CHARACTER = 60;

/** Says something to a screen reader only. */
export function announce(text: string): void {
  document.getElementById("spoken")?.replaceChildren(text);
}

function post(kind: string, text: string, ...controls: (HTMLElement | undefined)[]): HTMLElement {
  const area = document.getElementById("notices") as HTMLElement;
  const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  const notice = group(kind, h("p", {}, shown), ...controls);
  for (const old of [...area.children])
    if (old.firstChild?.textContent === shown || old.matches(".brief")) old.remove();
  area.append(notice);
  return notice;
}

/** Shows a message until it is dismissed. */
export function notify(text: string, action?: HTMLElement): HTMLElement {
  const close = (): void => {
    notice.remove();
    document.querySelector("main")?.focus({ preventScroll: true });
  };
  const dismiss = button("Dismiss", close, { icon: "close", kind: "bare" });
  const notice = post("notice", text, action, dismiss);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

/** Shows a few words, and moves nothing, until the caller removes them. */
export function signpost(text: string, action?: HTMLElement): HTMLElement {
  return post("notice brief", text, action);
}

/** Shows a message for as long as it takes to read, and to act on. */
export function mention(text: string, action?: HTMLElement): HTMLElement {
  const notice = text.length > LONGEST_BRIEF ? notify(text, action) : signpost(text, action);
  setTimeout(
    () => notice.remove(),
    Math.max(action ? 2 * BRIEF_MS : BRIEF_MS, text.length * MS_A_CHARACTER),
  );
  return notice;
}
