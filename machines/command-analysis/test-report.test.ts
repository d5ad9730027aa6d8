import { expect, test } from 'vitest';
import { parseTestReport } from './test-report.ts';

test.each([
  [
    'pytest',
    'E   assert 3 == 4\n===== 1 failed, 2 passed in 0.1s =====',
    '1 failed, 2 passed',
    'assert 3 == 4',
  ],
  ['unittest', 'AssertionError: 3 != 4\nRan 3 tests\n\nFAILED (failures=1)', '1 failed', '3 != 4'],
  ['unittest', 'Ran 3 tests in 0.1s\n\nOK (skipped=1)', '2 passed, 1 skipped', undefined],
  ['node', 'ℹ pass 1\nℹ fail 0', '1 passed', undefined],
  ['node', 'ℹ pass 0\nℹ fail 0\nℹ cancelled 1', '1 cancelled', undefined],
  ['node', "ℹ pass 0\nℹ fail 1\n  AssertionError [ERR_ASSERTION]: no 'a'", '1 failed', "no 'a'"],
  ['node', "  error: '3 == 4'\n# pass 2\n# fail 1", '1 failed, 2 passed', '3 == 4'],
  ['vitest', 'Error: no\n      Tests  1 failed | 2 passed (3)', '1 failed, 2 passed', 'no'],
  [
    'vitest',
    ' Test Files  1 failed | 1 passed (2)\n      Tests  2 passed (2)',
    '1 file failed, 2 passed',
    undefined,
  ],
  ['jest', '  ● trims\n\n    no\nTests:       1 failed, 2 passed, 3 total', '1 failed, 2 passed', 'no'],
  ['go', 'ok  \tshop\t0.1s', '1 package passed', undefined],
  ['go', 'FAIL\tshop [build failed]', '1 package failed', undefined],
  ['go', '--- FAIL: TestTrim (0.00s)\n    a_test.go:9: no\nFAIL\nFAIL\tshop\t0.1s', '1 failed', 'no'],
  [
    'cargo',
    'test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed',
    '2 passed',
    undefined,
  ],
])('reads the %s summary %j', (runner, output, counts, reason) => {
  expect(parseTestReport(output)).toEqual({ runners: [runner], counts, reason });
});

test('output without a summary has no report', () => {
  expect(parseTestReport('ok\nall passed\n')).toBeUndefined();
});
