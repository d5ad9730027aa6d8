import type { WidgetProps } from '#lib/widget-data.ts';

/**
 * Hides each part of a stepper before its first step, and keeps its space. The rules select on `data-at`, which is also
 * updated before hydration.
 */
export function PartStyles({ id, firstSteps = {} }: Pick<WidgetProps<'Stepper'>, 'id' | 'firstSteps'>) {
  const selectors = Object.entries(firstSteps).map(([part, step]) => {
    const earlierSteps = Array.from({ length: step - 1 }, (_, stepIndex) => `[data-at="${stepIndex}"]`);
    return `.js [id="${id}"]:is(${earlierSteps.join()}) [data-part=${part}]`;
  });
  return selectors.length > 0 && <style>{`@media screen{${selectors.join()}{visibility:hidden}}`}</style>;
}
