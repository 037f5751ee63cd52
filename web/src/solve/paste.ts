import type { Board, Request } from "../engine.js";
import { readBoard } from "../limits.js";
import { presetOf } from "../puzzles.js";
import { button, sheet } from "../ui/controls.js";
import { faint, h } from "../ui/dom.js";
import { causeOf } from "../words.js";

/** An ID, a request, a game ID or a list of buttons: each says what its rules are. */
const BRINGS_RULES = /tw\d|["(:]/;

/** Bare cells that fit the `current` puzzle keep its rules. */
function readPasted(text: string, current: Board): Board {
  const preset = presetOf(current);
  const rules: Request = preset
    ? { puzzle: preset.name }
    : { ...current.request, board: undefined };
  try {
    if (!BRINGS_RULES.test(text)) return readBoard(text, { ...rules, size: current.size });
  } catch {
    // It is another puzzle, or no puzzle; reading it alone will tell.
  }
  return readBoard(text);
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
  const tryText = (text: string): boolean => {
    try {
      take(readPasted(text, current));
      return true;
    } catch (error) {
      fault.textContent = `That could not be read: ${causeOf(error)}.`;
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
  const dialog = sheet("Paste a board", about, box, fault, use);
  box.focus();
}
