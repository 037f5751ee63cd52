import { button } from "./controls.js";
import { group, h } from "./dom.js";

const LONGEST = 400;
const BRIEF_MS = 2500;

/** Says something to a screen reader only. */
export function announce(text: string): void {
  document.getElementById("spoken")?.replaceChildren(text);
}

/** Shows a message until it is dismissed. */
export function notify(text: string, action?: HTMLElement): HTMLElement {
  const area = document.getElementById("notices") as HTMLElement;
  const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  const dismiss = button("Dismiss", () => notice.remove(), { icon: "close", kind: "bare" });
  const notice = group("notice", h("p", {}, shown), action, dismiss);
  for (const old of area.children) if (old.firstChild?.textContent === shown) old.remove();
  area.append(notice);
  return notice;
}

export function mention(text: string): void {
  const notice = notify(text);
  setTimeout(() => notice.remove(), BRIEF_MS);
}
