import { type Board, type Request, read_pasted, type TilewiseError } from "../engine.js";
import { readBoard } from "../limits.js";
import { button, sheet } from "../ui/controls.js";
import { faint, fill, group, h } from "../ui/dom.js";
import { capital, causeOf, placedCause } from "../words.js";
import { keepInTab, recallInTab } from "./tab.js";

/** The page's words for the settings that can settle how a text is read. */
const CHOICES: Record<string, (value: string) => string> = {
  lit: (mark) => `${mark} is lit`,
  blank: (mark) => `${mark} is the gap`,
  first_state: (state) => `States count from ${state}`,
  states: (count) => `It has ${count} states`,
  size: (size) => `It is ${size.replace("x", "×")}`,
  layout: (name) => (name === "hex" ? "It is of hexagons" : `It is a ${name}`),
  board_key: (key) => `The board is under “${key}”`,
};

/** Asks for a board's text. Text that is given is taken at once, unless it is wrong. */
export function paste(current: Board, take: (board: Board) => void, given = ""): void {
  const box = h("textarea", {
    rows: 5,
    "aria-label": "Board",
    "aria-describedby": "paste-fault",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: current.puzzle === "flip" ? "1 1 0\n1 0 0\n0 0 0" : "1 2 3\n4 0 6\n7 5 8",
  });
  const fault = h("p", { class: "fault", id: "paste-fault", role: "alert" });
  const choices = group("row");
  const goalBox = h("textarea", { rows: 3, "aria-label": "Goal", spellcheck: "false" });
  const goalField = group("stack");
  const askGoal = (): void => {
    fill(goalField, faint("Such tiles need their goal. Write ? for any tile."), goalBox);
    goalBox.focus();
  };
  box.oninput = (): void => {
    keepInTab("paste", box.value);
    fill(fault);
    fill(choices);
  };
  const tryText = (text: string, chosen: Request = {}): boolean => {
    const goal = goalBox.value.trim();
    const answers: Request = goal ? { puzzle: "slide", goal, ...chosen } : chosen;
    const reader = (text: string): Board => read_pasted(text, current, answers);
    try {
      take(readBoard(text, reader));
      keepInTab("paste", "");
      return true;
    } catch (error) {
      const { kind, remedy } = error as TilewiseError;
      const { key = "", values = [] } = remedy ?? {};
      const isQuestion = kind === "ambiguous" && key === "lit";
      fault.textContent = isQuestion
        ? `Which mark is lit? ${capital(causeOf(error))}.`
        : `That could not be read: ${text.trim() ? placedCause(error) : causeOf(error)}.`;
      const choose = (value: string) => () =>
        tryText(box.value, { ...chosen, [key]: value }) && dialog.close();
      const label = CHOICES[key];
      fill(choices, ...values.map((value) => label && button(label(value), choose(value))));
      choices.querySelector("button")?.focus();
      // A repeated or unknown tile is more often a slip, so a goal is only offered.
      const mayBeTiles = ["tiles", "state"].includes(kind) || key === "goal";
      const offer = button("Its tiles are named or alike", askGoal, { kind: "quiet" });
      if (!goalField.contains(goalBox)) fill(goalField, mayBeTiles && offer);
      return false;
    }
  };
  if (given && tryText(given)) return;
  box.value = given || (recallInTab("paste") ?? "");
  keepInTab("paste", box.value);
  const use = button("Use this board", () => tryText(box.value) && dialog.close(), {
    kind: "primary",
  });
  const about = faint(
    "Rows of tiles or lights, a list, a game ID, JSON or a link. Write 0 for the gap, _ for a hole, and # for a wall.",
  );
  const dialog = sheet("Paste a board", about, box, fault, choices, goalField, use);
  (choices.querySelector("button") ?? box).focus();
}
