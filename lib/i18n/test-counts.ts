import type { stepperStrings } from './stepper.ts';
import type { Translate } from './translator.ts';

type StepperKey = keyof typeof stepperStrings.texts;

const KEYS_BY_LABEL = new Map<string, StepperKey>([
  ['failed', 'testsFailed'],
  ['passed', 'testsPassed'],
  ['skipped', 'testsSkipped'],
  ['cancelled', 'testsCancelled'],
  ['deselected', 'testsDeselected'],
  ['xfailed', 'testsXfailed'],
  ['xpassed', 'testsXpassed'],
  ['error', 'testErrors'],
  ['warning', 'testWarnings'],
  ['file failed', 'testFilesFailed'],
  ['package failed', 'testPackagesFailed'],
  ['package passed', 'testPackagesPassed'],
]);

/** Translates `counts`, such as "1 failed, 2 passed". A label that a pytest plugin adds is left unchanged. */
export const translateTestCounts = (counts: string, t: Translate<StepperKey>) =>
  counts.replace(/(?<=^|[,;] )(\d+) ([a-z ]+)(?=[,;]|$)/g, (text, count: string, label: string) => {
    const key = KEYS_BY_LABEL.get(label.replace(/s\b/, ''));
    return key ? t(key, { n: count }) : text;
  });
