import { expect, test } from 'vitest';
import { stepperStrings } from './stepper.ts';
import { translateTestCounts } from './test-counts.ts';
import { createTranslator } from './translator.ts';

const createStepperTranslator = (stepper) =>
  createTranslator(stepperStrings, { language: 'fr', strings: { stepper } });

test.each([
  '1 failed, 1200 passed, 3 skipped, 1 cancelled; 1 error, 2 warnings',
  '2 files failed; 1 package failed, 2 packages passed',
  '1 xfailed, 2 xpassed, 3 deselected, 2 errors',
])('every label of "%s" has a string, whose English text is the label', (counts) => {
  const blankTexts = Object.fromEntries(Object.keys(stepperStrings.texts).map((key) => [key, '{n}']));

  expect(translateTestCounts(counts, createStepperTranslator({}))).toBe(counts);
  expect(translateTestCounts(counts, createStepperTranslator(blankTexts))).toMatch(/^[\d,; ]+$/);
});

test('selects a plural variant for each count, and keeps an unknown label', () => {
  const t = createStepperTranslator({ testsPassed: { one: '{n} réussi', other: '{n} réussis' } });

  expect(translateTestCounts('1 passed, 1 rerun; 2 passed', t)).toBe('1 réussi, 1 rerun; 2 réussis');
});
