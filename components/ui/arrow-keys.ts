/** Returns the arrow keys that mean back and forward in the text direction of `element`. */
export const getArrowKeys = (element: Element) =>
  element.matches(':dir(rtl)')
    ? (['ArrowRight', 'ArrowLeft'] as const)
    : (['ArrowLeft', 'ArrowRight'] as const);
