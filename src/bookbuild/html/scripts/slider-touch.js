// @ts-check

const DRAG_THRESHOLD = 8; // in CSS pixels

/**
 * Browsers move a slider as soon as a finger lands on it. Hold that value back until the touch
 * proves to be a tap or a horizontal drag, so that scrolling across the slider leaves it unchanged.
 * @param {HTMLInputElement} slider
 */
export function ignoreVerticalSwipes(slider) {
  /** @type {{x: number, y: number, startValue: string, pendingValue: string} | null} */
  let touch = null;

  function applyPendingValue() {
    if (!touch) return;
    slider.value = touch.pendingValue;
    touch = null;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  slider.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    touch = pointerType === "touch" ? { x, y, startValue: slider.value, pendingValue: slider.value } : null;
  });
  slider.addEventListener("input", () => {
    if (!touch) return;
    touch.pendingValue = slider.value;
    slider.value = touch.startValue;
  });
  slider.addEventListener("pointermove", ({ x, y }) => {
    if (touch && Math.abs(x - touch.x) > Math.max(DRAG_THRESHOLD, Math.abs(y - touch.y))) applyPendingValue();
  });
  // A scroll ends in pointercancel instead.
  slider.addEventListener("pointerup", applyPendingValue);
  for (const type of ["touchend", "touchcancel"]) slider.addEventListener(type, () => (touch = null));
}
