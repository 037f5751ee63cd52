import { sheet } from "./controls.js";
import { h } from "./dom.js";
import { mention } from "./notices.js";

/** Copies `text`, or shows it where the browser does not allow that. */
export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    mention(`${what} copied.`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 4, "aria-label": what }, text);
    sheet(`${what} to copy`, box);
    box.select();
  }
}
