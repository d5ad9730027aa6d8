import { expect, test } from 'vitest';
import { formatReport } from './report.ts';

test.each([
  [undefined, 'Your loop handled all 3 scenarios.'],
  ['tools.py', 'Every scenario passed: 1 for your code, and 2 for the supplied examples (tools.py).'],
])('the summary of a pass with the supplied file %s', (suppliedFileName, expectedSummary) => {
  const scenarios = [{ name: 'a' }, { name: 'b', suppliedFileName }, { name: 'c', suppliedFileName }];

  expect(formatReport(scenarios, 1, [null, null, null]).text).toContain(expectedSummary);
});
