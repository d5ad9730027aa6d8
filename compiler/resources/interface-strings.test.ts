import { expect, test } from 'vitest';
import { compileStrings } from './interface-strings.ts';

test.each([
  ['ar', '\u2068{call}\u2069 {earlier}'],
  ['de', '{call} {earlier}'],
])('a text placeholder is isolated only in a right-to-left language: %s', (language, expected) => {
  const strings = compileStrings({ diagnosis: { repeatsTurn: '{call} {earlier}' } }, language);

  expect(strings.diagnosis?.repeatsTurn).toBe(expected);
});
