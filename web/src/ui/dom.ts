/** Builds elements. Strings only ever become text nodes, so no input can turn into markup. */

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

export const faint = (...text: Child[]): HTMLElement => h("p", { class: "faint" }, ...text);
export const group = (kind: string, ...parts: Child[]): HTMLElement =>
  h("div", { class: kind }, ...parts);
/** A line for errors, which a screen reader speaks when it changes. */
export const faultLine = (): HTMLElement => h("p", { class: "fault", role: "alert" });

const FOCUSABLE = "button, a, input, select";

/** Replaces what `parent` holds. If the focus was in there, it stays as near as it can. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const controls = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const focused = document.activeElement as HTMLElement;
  const place = controls().indexOf(focused);
  parent.replaceChildren(...present(children));
  if (place < 0) return;
  const name = (control: Element): string =>
    control.getAttribute("aria-label") ?? control.textContent ?? "";
  const twin = controls().find((control) => name(control) === name(focused));
  const heir = twin ?? controls()[place] ?? controls().at(-1) ?? document.querySelector("main");
  heir?.focus({ preventScroll: true });
}

/** Calls `listener` for keys that are meant for the page, not for a field, a dialog or the browser. */
export function onKey(signal: AbortSignal, listener: (event: KeyboardEvent) => boolean): void {
  const hear = (event: KeyboardEvent): void => {
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    const target = event.target as HTMLElement;
    const isField =
      target.matches("input, select, textarea") || document.querySelector("dialog[open]");
    const activates = [" ", "Enter"].includes(event.key) && target.matches("button, a, summary");
    if (!isTaken && !isField && !activates && listener(event)) event.preventDefault();
  };
  addEventListener("keydown", hear, { signal });
}

/** Runs the action that `keys` has for a key. */
export function shortcuts(
  signal: AbortSignal,
  keys: Record<string, () => void>,
  isActive: () => boolean = () => true,
): void {
  onKey(signal, ({ key }) => {
    const action = isActive() ? keys[key] : undefined;
    action?.();
    return action !== undefined;
  });
}
