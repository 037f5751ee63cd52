import { type Child, group, h } from "./dom.js";
import { type Icon, icon } from "./icons.js";

interface Look {
  icon?: Icon;
  /** `tool` puts the label under the icon, and `bare` shows the icon alone. */
  kind?: "primary" | "tool" | "bare" | "quiet";
}

export function button(label: string, action: () => void, look: Look = {}): HTMLButtonElement {
  const isBare = look.kind === "bare";
  const element = h(
    "button",
    {
      type: "button",
      class: `button ${look.kind ?? ""}`,
      "aria-label": isBare && label,
      title: isBare && label,
    },
    look.icon && icon(look.icon),
    !isBare && h("span", {}, label),
  );
  element.onclick = (): void => {
    if (element.getAttribute("aria-disabled") !== "true") action();
  };
  return element;
}

export function tool(label: string, icon: Icon, action: () => void): HTMLButtonElement {
  return button(label, action, { icon, kind: "tool" });
}

/** Unlike `disabled`, this leaves the focus where it is. */
export function enable(element: HTMLElement, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/** A row of buttons of which one is chosen. */
export function choice<Value extends string>(
  label: string,
  options: [Value, string][],
  chosen: string,
  choose: (value: Value) => void,
): HTMLElement {
  const option = ([value, text]: [Value, string]): HTMLElement => {
    const element = h("button", { type: "button", "aria-pressed": String(value === chosen) }, text);
    element.onclick = (): void => choose(value);
    return element;
  };
  return h("div", { class: "choice", role: "group", "aria-label": label }, ...options.map(option));
}

export function select<Value extends string>(
  label: string,
  options: [Value, string][],
  chosen: string,
  choose: (value: Value) => void,
): HTMLSelectElement {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const element = h("select", { "aria-label": label }, ...items);
  element.onchange = (): void => choose(element.value as Value);
  return element;
}

export function toggle(label: string, isOn: boolean, change: (isOn: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked: isOn, "aria-label": label });
  box.onchange = (): void => change(box.checked);
  return h("label", { class: "field" }, h("span", {}, label), box);
}

/** A field for a whole number. Anything else in it is passed on as `undefined`. */
export function stepper(
  label: string,
  value: number,
  change: (value: number | undefined) => void,
): HTMLElement {
  const input = h("input", { type: "number", inputmode: "numeric", value, "aria-label": label });
  const typed = (): number | undefined =>
    /^\d{1,9}$/.test(input.value) ? Number(input.value) : undefined;
  // Redrawing waits until the focus has moved on, or Tab would lose its place.
  input.onchange = (): void => void setTimeout(() => change(typed()));
  const name = label.toLowerCase();
  const less = button(`Fewer ${name}`, () => change(value - 1), { icon: "minus", kind: "bare" });
  const more = button(`More ${name}`, () => change(value + 1), { icon: "plus", kind: "bare" });
  return field(label, group("stepper", less, input, more));
}

export function field(label: string, control: Child): HTMLElement {
  return group("field", h("span", {}, label), control);
}

/** A modal card, which rises from the bottom on a phone. It is removed when it closes. */
export function sheet(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close(), { icon: "close", kind: "bare" });
  const head = group("head", h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, group("stack", head, ...children));
  dialog.onclose = (): void => dialog.remove();
  dialog.onpointerdown = ({ target }): void => {
    dialog.onclick = target === dialog ? (): void => dialog.close() : null;
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
