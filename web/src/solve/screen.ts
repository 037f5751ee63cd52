/** Solve: enter a board, and see its shortest solution as you edit. */

import { BoardView } from "../board/view.js";
import { type Board, edit, type Finding, read, template } from "../engine.js";
import { Picker } from "../picker.js";
import { GOAL_NAMES } from "../puzzles.js";
import { address, go, settle } from "../route.js";
import { Search } from "../search.js";
import { keep, restore } from "../storage.js";
import { button, choice, enable, tool } from "../ui/controls.js";
import { faint, fill, group, h, shortcuts } from "../ui/dom.js";
import { Meter } from "../ui/meter.js";
import { announce, mention } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { capital, causeOf } from "../words.js";
import { plain, type Shown, show } from "./answer.js";
import { Draft, type Tool } from "./draft.js";
import { paste } from "./paste.js";
import { acceptTyping } from "./typing.js";

const TOOLS: Record<Tool, string> = {
  cells: "Cells",
  holes: "Holes",
  wiring: "Wiring",
  order: "In order",
  swap: "Swap",
  goal: "Goal",
};
/** Most answers come sooner, and replace the last one with no flicker between. */
const DELAY_MS = 200;

export class SolveScreen {
  readonly element: HTMLElement;
  readonly #draft: Draft;
  readonly #search: Search;
  readonly #picker: Picker;
  readonly #view = new BoardView({
    onCell: (cell) => this.#apply(() => this.#draft.tap(cell)),
    onButton: (index) => this.#apply(() => this.#chooseButton(index)),
  });
  readonly #tools = group("tools");
  readonly #remarks = h("div", { class: "remarks", role: "status" });
  readonly #summary = h("div");
  readonly #details = group("stack");
  readonly #meter = new Meter(() => this.#stop());
  readonly #undo = tool("Undo", "undo", () => this.#apply(() => this.#draft.undo()));
  readonly #follow = button("Follow", () => this.#open("follow"), {
    icon: "guide",
    kind: "primary",
  });
  readonly #play = tool("Play it", "play", () => this.#open("play"));
  readonly #longer = button("Search longer", () => this.#solve("long"));
  #finding: Finding | undefined;
  #shown: Shown | undefined;
  #delay = 0;

  constructor(linked: Board | undefined, signal: AbortSignal) {
    this.#draft = new Draft(linked ?? restore("draft", read) ?? template({ puzzle: "lights-out" }));
    this.#search = new Search(signal, () => this.#drawSearch());
    this.#picker = new Picker(this.#draft.board, this.#take);
    const clear = (): void => this.#take(edit(this.#draft.board, { kind: "clear" }));
    const share = (): void => void copy("Link", address("solve", this.#draft.board));
    const actions = group(
      "toolbar",
      this.#undo,
      tool("Clear", "clear", clear),
      tool("Paste", "paste", () => paste(this.#draft.board, this.#take)),
      tool("Link", "link", share),
      this.#play,
    );
    this.element = group(
      "screen solve",
      group("top", h("h1", { class: "unseen" }, "Solve a board"), this.#picker.element),
      this.#view.element,
      group(
        "panel",
        this.#tools,
        this.#remarks,
        group("card answer", this.#summary, this.#meter.element, this.#details, this.#longer),
      ),
      group("dock", actions, this.#follow),
    );

    acceptTyping(this.#view, this.#draft, (change) => this.#apply(change));
    shortcuts(signal, {
      u: () => this.#undo.click(),
      c: clear,
      g: () => this.#follow.click(),
      p: () => this.#play.click(),
    });
    const takePaste = ({ clipboardData }: ClipboardEvent): void => {
      const text = clipboardData?.getData("text");
      if (text && !document.querySelector("dialog[open]"))
        paste(this.#draft.board, this.#take, text);
    };
    document.addEventListener("paste", takePaste, { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#delay);
      if (linked) keep("draft", this.#draft.board.id);
    });
    this.#refresh();
  }

  readonly #take = (board: Board): void => this.#apply(() => this.#draft.replace(board));

  #chooseButton(index: number): void {
    this.#draft.tool = "wiring";
    this.#draft.button = index;
  }

  #open(view: "follow" | "play"): void {
    go(view, this.#draft.board);
  }

  #apply(change: () => void): void {
    const [before, tool] = [this.#draft.board, this.#draft.tool];
    try {
      change();
    } catch (error) {
      mention(`${capital(causeOf(error))}.`);
    }
    const isEntering = [tool, this.#draft.tool].includes("order");
    if (this.#draft.board !== before) keep("draft", this.#draft.board.id);
    if (this.#draft.board !== before || isEntering) this.#refresh();
    else this.#drawDraft();
  }

  /** Starts over on a board that has changed. */
  #refresh(): void {
    settle("solve", this.#draft.board);
    this.#picker.show(this.#draft.board);
    const remarks = this.#draft.board.plain_remarks ?? [];
    fill(this.#remarks, ...remarks.map((remark) => h("p", {}, `${capital(remark)}.`)));
    this.#finding = this.#shown = undefined;
    clearTimeout(this.#delay);
    if (this.#draft.tool === "order") {
      this.#search.stop();
      this.#present(plain("Enter your tiles", "Tap the last one again to take it back."));
      announce(this.#draft.advice);
      this.#drawSearch();
      return;
    }
    this.#delay = window.setTimeout(() => this.#present(plain("Solving…", "")), DELAY_MS);
    this.#drawDraft();
    this.#solve("usual");
  }

  #solve(patience: "usual" | "long"): void {
    const { board } = this.#draft;
    void this.#search.start(board, patience, (finding) => {
      this.#finding = finding;
      this.#present(show(board, finding, { take: this.#take, redraw: () => this.#drawDraft() }));
    });
    this.#drawSearch();
  }

  #stop(): void {
    this.#search.stop();
    if (!this.#finding) this.#present(plain("Stopped", "No solution was found yet."));
    this.#drawSearch();
    this.#longer.focus();
  }

  #present(shown: Shown): void {
    clearTimeout(this.#delay);
    this.#shown = shown;
    fill(this.#summary, shown.summary);
    fill(this.#details, ...shown.details);
    announce(shown.summary.textContent ?? "");
    this.#drawDraft();
  }

  #drawSearch(): void {
    const isOpen = !this.#finding || (this.#finding.status === "solved" && !this.#finding.optimal);
    this.#longer.hidden = this.#search.isRunning || this.#draft.tool === "order" || !isOpen;
    this.#meter.show(this.#search);
  }

  #drawDraft(): void {
    const draft = this.#draft;
    const answer = ["goal", "wiring"].includes(draft.tool) ? {} : this.#shown?.overlay;
    this.#view.draw(draft.shown, { ...answer, ...draft.overlay });

    const pick = (tool: Tool): void => this.#apply(() => Object.assign(draft, { tool }));
    const goal =
      draft.tool === "goal" && draft.board.goal !== "custom"
        ? ` It is “${GOAL_NAMES[draft.board.goal]}” now.`
        : "";
    fill(
      this.#tools,
      choice(
        "What a tap changes",
        draft.tools.map((tool) => [tool, TOOLS[tool]]),
        draft.tool,
        pick,
      ),
      faint(draft.advice + goal),
      draft.tool === "wiring" &&
        group(
          "row",
          button("Add a button", () => this.#apply(() => draft.addButton()), { icon: "plus" }),
          button("Remove", () => this.#apply(() => draft.removeButton()), { icon: "minus" }),
        ),
    );
    const isOpen =
      !draft.board.solved && draft.tool !== "order" && this.#finding?.status !== "unsolvable";
    enable(this.#follow, isOpen);
    enable(this.#play, isOpen);
    enable(this.#undo, draft.canUndo);
  }
}
