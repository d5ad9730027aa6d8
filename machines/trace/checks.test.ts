import { expect, test } from 'vitest';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
} from '#lib/logs/fixtures/pi.ts';
import { loadBranch } from '#lib/logs/load-branch.ts';
import { readLog } from '#lib/logs/read.ts';

/** Each call is `[command, output, isError]`. */
async function countPatterns(...calls) {
  const entries = calls.flatMap(([command, output, isError = false]) => [
    createAssistantEntry([['bash', { command }]]),
    createResultEntry(0, output, { isError }),
  ]);
  const log = await readLog(new Blob([createLog([createUserEntry('Fix it'), ...entries])]));
  const { patterns } = await loadBranch(log, 0, '', () => {});
  return { failedCount: patterns.failedChecks.length, recoveryCount: patterns.recoveries.length };
}

test.each([
  'src/a.ts(3,1): error TS2304: Cannot find name',
  'src/a.ts:3:1 - error TS2304: Cannot find name',
  'main.c:4:2: fatal error: a.h: No such file',
  'app.py:7: error: Incompatible types',
  'error[E0308]: mismatched types',
  './main.go:5:2: undefined: total',
  '✖ 3 problems (1 error, 2 warnings)',
  'Found 2 errors.',
  '  4 passing\r\n  1 failing\r\n',
  '5 examples, 2 failures',
  'Tests run: 4, Failures: 0, Errors: 1',
  '=== 1 failed, 3 passed in 0.12s ===',
  'npm error command failed',
  'make: *** [all] Error 2',
])('a piped check that prints %j failed', async (output) => {
  expect(await countPatterns(['npm test | tail', output])).toMatchObject({ failedCount: 1 });
});

test.each([
  'Found 0 errors.',
  'Found 3 warnings and 0 errors.',
  '✖ 2 problems (0 errors, 2 warnings)',
  '10 examples, 0 failures',
  'test result: ok. 10 passed; 0 failed; 0 ignored',
  '✓ reports 2 errors when 1 failed',
  '=== 3 passed, 1 xfailed in 0.12s ===',
  'main.c:4:2: warning: unused variable error',
])('a piped check that prints %j did not fail', async (output) => {
  expect(await countPatterns(['npm test | tail', output])).toMatchObject({ failedCount: 0 });
});

test.each([
  ['an aborted check', 'npm test', 'started\n\nCommand aborted', true],
  [
    'a grep with no match',
    'npm test | grep -E "error|fail"',
    '(no output)\n\nCommand exited with code 1',
    true,
  ],
  ['a printed build log', 'cat build.log', 'Found 2 errors.', false],
])('%s is not a failed check', async (_, ...call) => {
  expect(await countPatterns(call)).toMatchObject({ failedCount: 0 });
});

test.each([
  ['sleep 1; pytest -q', 'pytest -q 2>&1 | tail -5', 1],
  ['pytest', 'CI=1 timeout 60 pytest', 1],
  ['pytest', 'tsc && pytest', 1],
  ['tsc && pytest', 'pytest', 0],
  ['pytest a.py', 'pytest b.py', 0],
  ['cd a && pytest', 'cd b && pytest', 0],
  ['tsc', 'tsc | grep error | wc -l', 0],
])('after %j fails, %j gives %i recoveries', async (failedCommand, laterCommand, recoveryCount) => {
  expect(await countPatterns([failedCommand, '', true], [laterCommand, '7'])).toEqual({
    failedCount: 1,
    recoveryCount,
  });
});
