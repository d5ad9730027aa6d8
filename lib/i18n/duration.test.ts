import { expect, test } from 'vitest';
import { formatExtent } from './duration.ts';
import { layoutStrings } from './layout.ts';
import { createTranslator } from './translator.ts';

test.each([
  [119, '119 minutes'],
  [120, '2 hours'],
  [321, '5.5 hours'],
])('%i minutes are formatted as %s', (minutes, expected) => {
  const t = createTranslator(layoutStrings, { language: 'en', strings: {} });
  expect(formatExtent(t, 'extent', 3, minutes)).toBe(`3 lessons, about ${expected}`);
});
