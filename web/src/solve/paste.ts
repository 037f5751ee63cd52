import type { Board, Request, TilewiseError } from "../engine.js";
import { readBoard } from "../limits.js";
import { presetOf } from "../puzzles.js";
import { button, sheet } from "../ui/controls.js";
import { faint, fill, group, h } from "../ui/dom.js";
import { placedCause } from "../words.js";

/** An ID, a request, a game ID or a list of buttons: each says what its rules are. */
const BRINGS_RULES = /tw\d|["(:]/;

/** The page's words for the settings that can settle how a text is read. */
const CHOICES: Record<string, (value: string) => string> = {
  lit: (mark) => `${mark} is lit`,
  blank: (mark) => `${mark} is the gap`,
  first_state: (state) => `States count from ${state}`,
  states: (count) => `It has ${count} states`,
  size: (size) => `It is ${size.replace("x", "×")}`,
  board_key: (key) => `The board is under “${key}”`,
};

/** Bare cells that fit the `current` puzzle keep its rules. */
function readPasted(text: string, current: Board, chosen: Request): Board {
  const preset = presetOf(current);
  const rules: Request = preset
    ? { puzzle: preset.name }
    : { ...current.request, board: undefined };
  try {
    if (!BRINGS_RULES.test(text))
      return readBoard(text, { ...rules, size: current.size, ...chosen });
  } catch (error) {
    // Unless it only needs a choice, it is another puzzle or none, and reading it alone will tell.
    const key = (error as TilewiseError).remedy?.key;
    if (key === "first_state" || key === "lit") throw error;
  }
  return readBoard(text, chosen);
}

/** Asks for a board's text. Text that is given is taken at once, unless it is wrong. */
export function paste(current: Board, take: (board: Board) => void, given = ""): void {
  const box = h("textarea", {
    rows: 6,
    "aria-label": "Board",
    "aria-describedby": "paste-fault",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "1 2 3\n4 0 6\n7 5 8",
  });
  const fault = h("p", { class: "fault", id: "paste-fault", role: "alert" });
  const choices = group("row");
  const tryText = (text: string, chosen: Request = {}): boolean => {
    try {
      take(readPasted(text, current, chosen));
      return true;
    } catch (error) {
      fault.textContent = `That could not be read: ${placedCause(error)}.`;
      const { key = "", values = [] } = (error as TilewiseError).remedy ?? {};
      const choose = (value: string) => () =>
        tryText(box.value, { ...chosen, [key]: value }) && dialog.close();
      const label = CHOICES[key];
      fill(choices, ...values.map((value) => label && button(label(value), choose(value))));
      return false;
    }
  };
  if (given && tryText(given)) return;
  box.value = given;
  const use = button("Use this board", () => tryText(box.value) && dialog.close(), {
    kind: "primary",
  });
  const about = faint(
    "Rows of tiles or lights, a list, a game ID, JSON or a link. Write 0 for the gap, and _ for a hole.",
  );
  const dialog = sheet("Paste a board", about, box, fault, choices, use);
  box.focus();
}
