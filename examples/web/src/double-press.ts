// A double click, a double tap, or Enter pressed twice, is one action. The first press may take its
// button away, and the second must not land on whatever is then under the pointer or has the focus.

const WITHIN_MS = 500;
const WITHIN_PIXELS = 12;

export function ignoreSecondPresses(): void {
  let first: { button: Element; click: MouseEvent } | null = null;

  function isSecond(event: MouseEvent | KeyboardEvent): boolean {
    const target = event.target as Element;
    if (!first || first.button.contains(target)) return false;
    const { timeStamp, x, y } = first.click;
    const isSoon = event.timeStamp - timeStamp < WITHIN_MS;
    if (event instanceof KeyboardEvent) {
      // Only a dialog, as it opens or closes, moves the focus to another control.
      const hasMoved = target.closest("dialog") !== first.button.closest("dialog");
      return hasMoved && ["Enter", " "].includes(event.key) && (isSoon || event.repeat);
    }
    return event.detail > 1 || (isSoon && Math.hypot(event.x - x, event.y - y) < WITHIN_PIXELS);
  }

  function hear(event: MouseEvent | KeyboardEvent): void {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event instanceof KeyboardEvent) {
      first = null;
    } else if (event.type === "click") {
      const button = (event.target as Element).closest("button");
      first = button && { button, click: event };
    }
  }

  for (const type of ["pointerdown", "mousedown", "click", "keydown"] as const) {
    addEventListener(type, hear, { capture: true });
  }
  addEventListener("input", () => (first = null));
}
