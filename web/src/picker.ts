/** Choosing a preset, or changing the size and the rules. */

import { locate } from "./board/cells.js";
import {
  type Board,
  edit,
  presets,
  type Request,
  type Rule,
  read,
  template,
  wiring,
} from "./engine.js";
import { checkSize } from "./limits.js";
import { GOAL_NAMES, presetOf, presetTitle, title } from "./puzzles.js";
import { button, field, select, sheet, stepper, toggle } from "./ui/controls.js";
import { type Child, faint, faultLine, fill, group, h } from "./ui/dom.js";
import { capital, causeOf, sizeName } from "./words.js";

const RULES: [Rule | "buttons", string][] = [
  ["cross", "A cross"],
  ["diagonal", "Its diagonals"],
  ["moore", "A 3×3 block"],
  ["knight", "Knight's moves"],
  ["row-column", "Row and column"],
  ["buttons", "Free buttons"],
];
const GOALS = {
  flip: ["off", "on", "uniform"],
  slide: ["blank-last", "blank-first", "snail"],
} as const;

export class Picker {
  readonly element = group("picker");
  readonly #onChange: (board: Board) => void;
  #board: Board;

  constructor(board: Board, onChange: (board: Board) => void) {
    this.#board = board;
    this.#onChange = onChange;
    this.#draw();
  }

  show(board: Board): void {
    const isSame = title(board) === title(this.#board) && sizeName(board) === sizeName(this.#board);
    this.#board = board;
    if (!isSame) this.#draw();
  }

  #draw(): void {
    const preset = presetOf(this.#board);
    const menu = h(
      "select",
      { "aria-label": "Puzzle" },
      !preset && h("option", { value: "" }, title(this.#board)),
    );
    for (const [family, label] of [
      ["flip", "Lights"],
      ["slide", "Sliding tiles"],
    ]) {
      const options = presets()
        .filter(({ puzzle }) => puzzle === family)
        .map((each) =>
          h(
            "option",
            { value: each.name, title: each.about, selected: each.name === preset?.name },
            presetTitle(each),
          ),
        );
      menu.append(h("optgroup", { label }, ...options));
    }
    menu.onchange = (): void =>
      this.#onChange(edit(template({ puzzle: menu.value }), { kind: "clear" }));
    const rules = button(sizeName(this.#board), () => this.#openRules(), { icon: "rules" });
    rules.setAttribute("aria-label", `${sizeName(this.#board)}: size and rules`);
    fill(this.element, menu, rules);
  }

  #openRules(): void {
    const [fields, fault] = [group("stack"), faultLine()];
    const draw = (): void => fill(fields, ...ruleFields(this.#board, change));
    const change = (make: () => Board): void => {
      try {
        this.#onChange(make());
        fault.textContent = "";
      } catch (error) {
        fault.textContent = `${capital(causeOf(error))}.`;
      }
      draw();
    };
    draw();
    const dialog = sheet(
      "Size and rules",
      fields,
      fault,
      button("Done", () => dialog.close(), { kind: "primary" }),
    );
    dialog.addEventListener("close", () => this.element.querySelector("button")?.focus());
  }
}

function ruleFields(board: Board, change: (make: () => Board) => void): Child[] {
  const {
    request,
    size: [rows, columns],
  } = board;
  const set = (keys: Request): void => change(() => read({ ...request, ...keys }));
  const resize = (rows: number, columns: number): void =>
    change(() => {
      checkSize([rows, columns]);
      return edit(board, { kind: "resize", rows, columns });
    });
  const goals = [...GOALS[board.puzzle], ...(board.goal === "custom" ? ["custom" as const] : [])];
  const shared = [
    faint(presetOf(board)?.about ?? "A puzzle with rules of your own"),
    stepper("Rows", rows, (value) => resize(value, columns)),
    stepper("Columns", columns, (value) => resize(rows, value)),
    field(
      "Goal",
      select(
        "Goal",
        goals.map((goal) => [goal, GOAL_NAMES[goal]]),
        board.goal,
        (goal) => set({ goal }),
      ),
    ),
  ];
  if (board.puzzle === "slide") {
    const count = (once: boolean): void => set({ metric: once ? "multi" : "single" });
    return [
      ...shared,
      toggle("A run of tiles counts as one move", request.metric === "multi", count),
    ];
  }
  const rewire = (rule: Rule | "buttons"): void => {
    if (rule !== "buttons") set({ rule, buttons: undefined });
    else set({ buttons: wiring(board), rule: undefined, wrap: undefined });
  };
  return [
    ...shared,
    stepper("States", request.states ?? 2, (states) => change(() => withStates(board, states))),
    field("A press changes", select("A press changes", RULES, request.rule ?? "buttons", rewire)),
    request.rule && toggle("Edges join", request.wrap === true, (wrap) => set({ wrap })),
  ];
}

/** Lights above the new last state go dark. */
function withStates(board: Board, states: number): Board {
  if (!Number.isInteger(states)) throw new Error("states must be a whole number");
  let lowered = board;
  board.cells.forEach((state, cell) => {
    if (state === null || state < states) return;
    lowered = edit(lowered, { kind: "set", ...locate(board, cell), value: 0 });
  });
  return read({ ...lowered.request, states });
}
