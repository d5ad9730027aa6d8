/**
 * Scrolls to the top of a stepper, or further if its controls would be below the viewport. It is serialized into the inline
 * script, so it must not reference anything outside itself.
 */
export function scrollToStepper(root: Element | null) {
  root?.scrollIntoView();
  // The margin keeps Next outside the page's scroll padding, where focusing it would scroll.
  const bottomOverflow =
    (root?.querySelector('.controls')?.getBoundingClientRect().bottom ?? 0) + 10 - innerHeight;
  if (bottomOverflow > 0) scrollBy(0, bottomOverflow);
}

/** Scrolls the page by the least amount that brings a stepper's goal, note, view and controls into the viewport. */
export function revealCurrentStep(root: Element | null) {
  const selector = `.goals, .notes, .controls, ${root?.querySelector('.panel') ? '.panel' : '.loop-diagram'}`;
  const rects = Array.from(root?.querySelectorAll(selector) ?? [], (element) =>
    element.getBoundingClientRect(),
  );
  const topOffset = Math.min(...rects.map(({ top }) => top));
  const bottomOverflow = Math.max(...rects.map(({ bottom }) => bottom)) - innerHeight;
  // With opposite signs, they either fit in the viewport or already fill it.
  if (topOffset * bottomOverflow > 0)
    scrollBy(0, Math.abs(topOffset) < Math.abs(bottomOverflow) ? topOffset : bottomOverflow);
}

/** Scrolls the stepper inside `container` into the viewport and moves the keyboard focus to it. */
export function jumpToStepper(container: Element | null) {
  const root = container?.querySelector<HTMLElement>('.stepper');
  root?.scrollIntoView({ block: 'nearest' });
  root?.focus({ preventScroll: true });
}
