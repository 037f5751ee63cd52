/** Choosing a preset, or changing the size and the rules. */

import { isRing } from "./board/cells.js";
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
import { layoutField, withFace } from "./layouts.js";
import { checkSize } from "./limits.js";
import { presetOf } from "./presets.js";
import { GOAL_NAMES, presetTitle, title } from "./puzzles.js";
import { button, field, select, sheet, stepper, toggle } from "./ui/controls.js";
import { type Child, faint, faultLine, fill, group, h } from "./ui/dom.js";
import { capital, causeOf, sizeName } from "./words.js";

const RULES: [Rule | "buttons", string][] = [
  ["cross", "A cross"],
  ["diagonal", "Its diagonals"],
  ["moore", "A 3×3 block"],
  ["knight", "Knight's moves"],
  ["row-column", "Row and column"],
  ["neighbours", "Only neighbours"],
  ["buttons", "Its own wiring"],
];
/** The rules of hexagons, cubes and graphs. */
const SHAPED_RULES: typeof RULES = [
  ["cross", "With neighbours"],
  ["neighbours", "Only neighbours"],
];
const GOALS = {
  flip: ["off", "on", "uniform"],
  slide: ["blank-last", "blank-first", "snail", "first-row", "fringe"],
} as const;

/** A revision is the same board under other rules, as against a new puzzle. */
type OnChange = (board: Board, isRevision: boolean) => void;
type Shape = Record<"rows" | "columns" | "states", number | undefined>;

export class Picker {
  readonly element = group("picker");
  readonly #onChange: OnChange;
  readonly #offersGraph: boolean;
  #board: Board;
  /** Each of a run of new shapes is cut from the first board, so one step back loses nothing. */
  #run: { from: Board; to: string } | undefined;

  constructor(board: Board, onChange: OnChange, { offersGraph = false } = {}) {
    this.#offersGraph = offersGraph;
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
      this.#onChange(edit(template({ puzzle: menu.value }), { kind: "clear" }), false);
    const rules = button(sizeName(this.#board), () => this.#openRules(), { icon: "rules" });
    rules.setAttribute("aria-label", `${sizeName(this.#board)}: size and rules`);
    fill(this.element, menu, rules);
  }

  #openRules(): void {
    const [fields, fault] = [group("stack"), faultLine()];
    const draw = (): void =>
      fill(fields, ...ruleFields(this.#board, this.#offersGraph, change, reshape));
    const change = (make: () => Board): void => {
      try {
        this.#onChange(make(), true);
        fault.textContent = "";
      } catch (error) {
        fault.textContent = `${capital(causeOf(error))}.`;
      }
      draw();
    };
    const reshape = (keys: Partial<Shape>): void => change(() => this.#reshaped(keys));
    draw();
    const dialog = sheet(
      "Size and rules",
      fields,
      fault,
      button("Done", () => dialog.close(), { kind: "primary" }),
    );
    dialog.addEventListener("close", () => this.element.querySelector("button")?.focus());
  }

  #reshaped(keys: Partial<Shape>): Board {
    const { id, size, request } = this.#board;
    const shape = { rows: size[0], columns: size[1], states: request.states ?? 2, ...keys };
    const { rows, columns, states } = shape;
    if (rows === undefined || columns === undefined || states === undefined)
      throw new Error(`enter the number of ${Object.keys(keys)} in digits`);
    checkSize([rows, columns]);
    const from = this.#run?.to === id ? this.#run.from : this.#board;
    let board = edit(from, { kind: "resize", rows, columns });
    if (board.puzzle === "flip") board = edit(board, { kind: "states", states });
    this.#run = { from, to: board.id };
    return board;
  }
}

function ruleFields(
  board: Board,
  offersGraph: boolean,
  change: (make: () => Board) => void,
  reshape: (keys: Partial<Shape>) => void,
): Child[] {
  const { request, size, drawing } = board;
  const set = (keys: Request): void => change(() => read({ ...request, ...keys }));
  const goals = [...GOALS[board.puzzle], ...(board.goal === "custom" ? ["custom" as const] : [])];
  const sizes =
    drawing?.kind === "cube"
      ? [stepper("Rows of a face", size[0] / 3, (side) => change(() => withFace(board, side)))]
      : [
          !isRing(board) && stepper("Rows", size[0], (rows) => reshape({ rows })),
          stepper(isRing(board) ? "Cells" : "Columns", size[1], (columns) => reshape({ columns })),
        ];
  const shared = [
    faint(presetOf(board)?.about ?? "A puzzle with rules of your own"),
    ...sizes,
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
  const own = RULES.filter(([rule]) => rule === "buttons" && drawing?.kind !== "graph");
  const rules = drawing ? [...SHAPED_RULES, ...own] : RULES;
  return [
    ...shared,
    stepper("States", request.states ?? 2, (states) => reshape({ states })),
    field("A press changes", select("A press changes", rules, request.rule ?? "buttons", rewire)),
    request.rule &&
      !drawing &&
      toggle("Edges join", request.wrap === true, (wrap) => set({ wrap })),
    layoutField(board, offersGraph, change),
  ];
}
