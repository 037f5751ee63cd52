import type { Direction } from "../engine.js";

const LEAST_PIXELS = 18;

/** Reports a drag across `area` as soon as its direction is plain, with the cell it began on. */
export function onSwipe(
  area: HTMLElement,
  listener: (direction: Direction, origin: Element | null) => void,
): void {
  let start: PointerEvent | undefined;
  let origin: Element | null = null;
  let hasSwiped = false;
  area.classList.add("swiped");
  area.addEventListener("pointerdown", (event) => {
    start = event;
    origin = (event.target as Element).closest(".cell");
    hasSwiped = false;
  });
  area.addEventListener("pointermove", (event) => {
    if (!start || event.buttons === 0 || event.pointerId !== start.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < LEAST_PIXELS) return;
    start = undefined;
    hasSwiped = true;
    if (Math.abs(across) > Math.abs(down)) listener(across > 0 ? "R" : "L", origin);
    else listener(down > 0 ? "D" : "U", origin);
  });
  // A swipe that ends on its own cell is no tap. A click from the keyboard has no `detail`.
  area.addEventListener(
    "click",
    (event) => hasSwiped && event.detail > 0 && event.stopPropagation(),
    { capture: true },
  );
}
