import { go } from "../route.js";
import { button } from "../ui/controls.js";
import { group, h } from "../ui/dom.js";
import { capital } from "../words.js";
import type { Session } from "./session.js";

/** Why there are no moves to show, if the solver has said, with the way on. */
export function obstacle(session: Session): HTMLElement | undefined {
  const { isUnsolvable, fault } = session.scout;
  if (!isUnsolvable && !fault) return undefined;
  const [words, remedy] = fault
    ? [`${capital(fault)}.`, button("Try again", () => session.retry())]
    : ["This board has no solution.", button("Check it", () => go("solve", session.game.board()))];
  return group("obstacle", h("p", { class: "fault" }, words), remedy);
}
