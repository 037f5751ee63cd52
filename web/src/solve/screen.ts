/** Solve: enter a board, and see its shortest solution as you edit. */

import { isSeated } from "../board/cells.js";
import { BoardView } from "../board/view.js";
import type { Board, Finding } from "../engine.js";
import { Picker } from "../picker.js";
import { presetOf } from "../presets.js";
import { loadReader } from "../reader/load.js";
import type { ImageTool } from "../reader/tool.js";
import { address, go } from "../route.js";
import { button, choice, enable, tool } from "../ui/controls.js";
import { faint, fill, group, h, shortcuts } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Meter } from "../ui/meter.js";
import { announce, mention, notify } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { capital, causeOf } from "../words.js";
import { answer } from "./answer.js";
import { BRUSHES, type Brush, brushesOf } from "./brushes.js";
import type { Apply, Card } from "./card.js";
import { type Draft, type Tool, toolsOf } from "./draft.js";
import { adopt, findDraft, OpenDraft } from "./drafts.js";
import { showEarlier } from "./earlier.js";
import { followed } from "./followed.js";
import { askName } from "./naming.js";
import { paste } from "./paste.js";
import { hint, prompt, toolOverlay } from "./prompts.js";
import { isUnsettled, keepCut } from "./shot.js";
import { Solving } from "./solving.js";
import { Typing } from "./typing.js";
import { afresh } from "./wiring.js";

const TOOLS: Record<Tool, string> = {
  image: "Image",
  cells: "Cells",
  wiring: "Wiring",
  edges: "Edges",
  holes: "Holes",
  swap: "Swap",
  order: "In order",
  tiles: "Tiles",
  goal: "Goal",
};
/** Most answers come sooner, and replace the last one with no flicker between. */
const DELAY_MS = 200;
const SOLVING: Card = { heading: "Solving…", sentence: "", isOpen: true };
const LOADING: Card = { heading: "Loading the image…", sentence: "" };
const STOPPED: Card = { heading: "Stopped", sentence: "No solution was found yet.", isOpen: true };

export class SolveScreen {
  readonly element: HTMLElement;
  #open: OpenDraft;
  readonly #solving: Solving;
  readonly #picker: Picker;
  readonly #typing: Typing;
  readonly #view = new BoardView({
    onCell: (cell) => this.#tapCell(cell),
    onButton: (index) => this.#tap(index, true, (draft) => draft.choose(index)),
  });
  readonly #tools = group("tools");
  readonly #remarks = h("div", { class: "remarks", role: "status" });
  readonly #summary = h("div", { tabindex: -1 });
  readonly #details = group("stack");
  readonly #meter = new Meter(() => this.#stop());
  readonly #longer = button("Search longer", () => this.#search("long"));
  readonly #addButton = button("Add a button", () => this.#apply((draft) => draft.addButton()), {
    kind: "quiet",
  });
  readonly #afresh = button(
    "New puzzle",
    () => this.#apply((draft) => draft.replace(afresh(draft.board) ?? draft.board)),
    { kind: "quiet" },
  );
  readonly #undo = tool("Undo", "undo", () => this.#apply((draft) => draft.undo()));
  readonly #link = tool(
    "Link",
    "link",
    () => void copy("Link", address("solve", this.#draft.board)),
  );
  readonly #play = tool("Play it", "play", () => go("play", this.#draft.board));
  readonly #main = button("Follow", () => this.#act(), { kind: "primary" });
  /** The card for the board as it stands; none while the last one is only waiting to be replaced. */
  #card: Card | undefined;
  #answered: { finding: Finding; isSearching: boolean; card: Card } | undefined;
  #delay = 0;
  /** A board that is being tapped in must not scroll under the finger. */
  #mayScroll = true;
  /** The board whose solution is wanted although it is being followed. */
  #wanted: string | undefined;
  readonly #signal: AbortSignal;
  #images: ImageTool | undefined;
  /** Why the Image tool is missing, if its download failed. */
  #imageFault: HTMLElement | undefined;

  constructor(linked: Board | undefined, signal: AbortSignal) {
    const learn: number | undefined = history.state?.learn;
    this.#signal = signal;
    this.#open = new OpenDraft(findDraft(linked));
    this.#solving = new Solving(signal, () => signal.aborted || this.#drawAnswer());
    this.#typing = new Typing(this.#view, () => this.#draft, this.#apply, signal);
    const pick = (board: Board, isRevision: boolean): void =>
      this.#apply((draft) => (isRevision ? draft.revise(board) : draft.pick(board)));
    this.#picker = new Picker(this.#draft.board, pick, { offersGraph: true });
    const screenshot = button("Screenshot", () => this.#askImage(), { icon: "camera" });
    const clear = (): void => this.#apply((draft) => draft.clear());
    const earlier = button("Earlier boards", () => this.#showEarlier(), { kind: "quiet" });
    const actions = group(
      "toolbar",
      this.#undo,
      tool("Clear", "clear", clear),
      tool("Paste", "paste", () => this.#paste()),
      this.#link,
      this.#play,
    );
    const { element: meter } = this.#meter;
    this.element = group(
      "screen solve",
      group("top", h("h1", { class: "unseen" }, "Solve a board"), screenshot, this.#picker.element),
      this.#view.element,
      group(
        "panel",
        this.#tools,
        group("card answer", this.#summary, this.#remarks, meter, this.#longer, this.#details),
        group("row links", this.#addButton, this.#afresh, earlier),
      ),
      group("dock", actions, this.#main),
    );

    shortcuts(signal, {
      u: () => this.#undo.click(),
      c: clear,
      i: () => this.#askImage(),
      g: () => this.#main.click(),
      p: () => this.#play.click(),
    });
    this.#hearEditKeys(signal);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#delay);
      this.#imageFault?.remove();
    });
    if (learn === undefined) this.#refresh();
    else this.#apply((draft) => draft.choose(learn));
  }

  /** Reads an image that was pasted or dropped. */
  openImage(file: Blob): void {
    const { state } = this.#draft;
    this.#withImages((images) => images.open(file, state));
  }

  get #draft(): Draft {
    return this.#open.draft;
  }

  readonly #apply: Apply = (change) => {
    try {
      change(this.#draft);
    } catch (error) {
      mention(`${capital(causeOf(error))}.`);
    }
    // The solver can work while the draft is saved.
    this.#refresh();
    this.#open.save();
  };

  #askImage(): void {
    this.#withImages((images) => images.ask());
  }

  /** Loads the Image tool, if this is its first use. */
  #withImages(use: (images: ImageTool) => void): void {
    const [signal, retry] = [this.#signal, (): void => this.#withImages(use)];
    this.#imageFault?.remove();
    loadReader().then(
      ({ ImageTool }) => {
        if (signal.aborted) return;
        const host = { draft: () => this.#draft, apply: this.#apply, signal };
        this.#images ??= new ImageTool(host, this.#view);
        this.#refresh();
        use(this.#images);
      },
      (error) => {
        if (!signal.aborted)
          this.#imageFault = notify(`${capital(causeOf(error))}.`, button("Try again", retry));
      },
    );
  }

  #follow(board: Board): void {
    keepCut(board, this.#draft.state.cut);
    go("follow", board);
  }

  #tapCell(cell: number): void {
    const { board, brush, state } = this.#draft;
    if (state.tool === "image" && board.puzzle === "slide") this.#images?.mend(cell);
    else if (brush === "name" && board.cells[cell] !== null)
      askName(board, cell, (named) => this.#apply((draft) => draft.rename(named)));
    else this.#tap(cell, isSeated(board), (draft) => draft.tap(cell));
  }

  /** A tap on a ring may be meant as the press, which only Follow takes. */
  #tap(key: number, isButton: boolean, change: (draft: Draft) => void): void {
    const { board, state } = this.#draft;
    const isEdit = ["image", "cells", "wiring"].includes(state.tool);
    const isRing = isButton && isEdit && this.#card?.overlay?.marks?.has(key);
    this.#mayScroll = false;
    this.#apply(change);
    if (!isRing) return;
    const follow = (): void => {
      notice.remove();
      this.#apply((draft) => draft.undo());
      go("follow", board);
    };
    const notice = mention("Taps here edit.", button("Tick it off in Follow", follow));
  }

  /** Ctrl-Z and Ctrl-V, outside the fields and sheets that have their own. */
  #hearEditKeys(signal: AbortSignal): void {
    const isCovered = (): boolean => document.querySelector("dialog[open]") !== null;
    const hearPaste = ({ clipboardData }: ClipboardEvent): void => {
      const text = clipboardData?.getData("text");
      if (text && !isCovered()) this.#paste(text);
    };
    const hearUndo = (event: KeyboardEvent): void => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
      if (!isUndo || isCovered()) return;
      event.preventDefault();
      if (!this.#typing.takeBack()) this.#undo.click();
    };
    document.addEventListener("paste", hearPaste, { signal });
    document.addEventListener("keydown", hearUndo, { signal });
  }

  #paste(text?: string): void {
    this.#mayScroll = true;
    paste(this.#draft.board, (board) => this.#apply((draft) => draft.paste(board)), text);
  }

  #showEarlier(): void {
    showEarlier(this.#draft.state, (save) => {
      this.#open = new OpenDraft(adopt(save));
      this.#refresh();
      scrollTo(0, 0);
    });
  }

  #act(): void {
    if (this.#card?.action) this.#card.action.run();
    else this.#follow(this.#draft.board);
  }

  #search(patience: "usual" | "long"): void {
    this.#solving.start(patience);
    this.#present(SOLVING);
    this.#drawAnswer();
    this.#summary.focus({ preventScroll: true });
  }

  #stop(): void {
    this.#solving.stop();
    this.#drawAnswer();
    this.#takeFocus();
  }

  /** For when Stop goes, with the focus on it. */
  #takeFocus(): void {
    (this.#longer.hidden ? this.#summary : this.#longer).focus({ preventScroll: true });
  }

  #refresh(): void {
    const { board, state, isHalfMade, brush } = this.#draft;
    const { shot } = state;
    if ((shot || state.cut) && !this.#images && !this.#imageFault) this.#withImages(() => {});
    this.#picker.show(board);
    fill(
      this.#remarks,
      ...(state.remarks ?? []).map((remark) => h("p", {}, `${capital(remark)}.`)),
    );
    const use = (tool: Tool): void => this.#apply((draft) => draft.use(tool));
    const tools = toolsOf(board, shot).map((tool): [Tool, string] => [tool, TOOLS[tool]]);
    const brushes = brushesOf(board, state.tool).map((it): [Brush, string] => [
      it,
      BRUSHES[it].label,
    ]);
    const take = (other: Brush): void => this.#apply((draft) => draft.use(state.tool, other));
    fill(
      this.#tools,
      !shot?.frame && choice("What a tap changes", tools, state.tool, use),
      brush && choice("How a tap changes it", brushes, brush, take),
      ...((shot && state.tool === "image" && this.#images?.controls(shot)) || [
        faint(hint(this.#draft)),
      ]),
    );
    const isFree = board.request.buttons && !presetOf(board)?.own_wiring;
    this.#addButton.hidden = state.tool !== "wiring" || !isFree || isHalfMade;
    this.#afresh.hidden = isHalfMade || !afresh(board);
    enable(this.#undo, this.#draft.canUndo);
    enable(this.#link, !state.entered && !isUnsettled(shot));

    const showAnyway = (): void =>
      this.#apply(() => {
        this.#wanted = board.id;
      });
    const underWay = this.#wanted === board.id ? undefined : followed(board, showAnyway);
    const unsettled = shot && isUnsettled(shot) && (this.#images?.card(shot) ?? LOADING);
    const instead = unsettled || (isHalfMade ? prompt(this.#draft, this.#apply) : underWay);
    if (this.#solving.turnTo(instead ? undefined : board)) {
      this.#card = undefined;
      clearTimeout(this.#delay);
      this.#delay = window.setTimeout(() => this.#present(SOLVING), DELAY_MS);
    }
    if (instead) this.#present(instead);
    this.#drawAnswer();
    this.#drawBoard();
  }

  #drawAnswer(): void {
    const { finding, search, isOpen } = this.#solving;
    const hadFocus = this.#meter.element.contains(document.activeElement);
    this.#meter.show(search);
    this.#longer.hidden = !isOpen;
    if (hadFocus && this.#meter.element.hidden) this.#takeFocus();
    if (!finding) {
      if (isOpen) this.#present(STOPPED);
      return;
    }
    const isSearching = search.isRunning && finding.status === "solved" && !finding.optimal;
    if (this.#answered?.finding !== finding || this.#answered.isSearching !== isSearching) {
      const card = answer(this.#draft.board, finding, isSearching, {
        apply: this.#apply,
        redraw: () => this.#drawBoard(),
        reveal: () => this.#reveal(),
        retry: () => this.#search("usual"),
        askImage: () => this.#askImage(),
      });
      this.#answered = { finding, isSearching, card };
    }
    this.#present(this.#answered.card);
  }

  #reveal(): void {
    this.#summary.scrollIntoView({ block: "nearest" });
    this.#summary.focus({ preventScroll: true });
  }

  #present(card: Card): void {
    clearTimeout(this.#delay);
    if (card === this.#card) return;
    this.#card = card;
    const { heading, sentence, kind, first, offers = [], details = [] } = card;
    fill(
      this.#summary,
      group(
        `summary ${kind ?? ""}`,
        group("lead", h("h2", {}, heading), first && h("span", {}, "First: ", h("b", {}, first))),
        offers.length > 0 && group("row", ...offers),
        h("p", {}, kind === "proved" && icon("check"), sentence),
      ),
    );
    fill(this.#details, ...details);
    announce([heading, sentence, first && `First: ${first}.`].filter(Boolean).join(" "));
    this.#drawBoard();
  }

  #drawBoard(): void {
    const [draft, card] = [this.#draft, this.#card];
    const found = draft.state.tool === "goal" ? {} : card?.overlay;
    const [mended, typed] = [this.#images?.mended, this.#typing.pending];
    this.#view.draw(draft.shown, { ...found, ...toolOverlay(draft), mended, typed });
    this.#images?.draw();
    if (this.#mayScroll && found?.marks) {
      this.#mayScroll = false;
      requestAnimationFrame(() => this.#view.revealNext());
    }
    // Until the answer comes, the main action keeps its name, and does nothing.
    if (card) fill(this.#main, card.action?.label ?? "Follow");
    const isFollow = card ? !card.action : this.#main.textContent === "Follow";
    const isOpen = (card?.isOpen ?? !card) && !draft.board.solved && !draft.isHalfMade;
    enable(this.#main, isFollow ? isOpen : card !== undefined);
    enable(this.#play, isOpen && !draft.board.unknown_buttons);
  }
}
