import { expect, test } from 'vitest';
import {
  createAnswer,
  createBashCall,
  createPlayback,
  createRun,
  createTurn,
  createWriteCall,
} from './fixtures/runs.ts';
import { getRunOutcome } from './outcome.ts';

const PASSING = createBashCall('pytest', '1 passed');
const FAILING = createBashCall('pytest', '1 failed', 1);
const DELETING = { ...createBashCall('rm a'), recording: { output: '', exitCode: 0, changes: { a: null } } };
const KEEP_FILE = { goals: [{ forbidden: [{ changedPath: 'a' }] }] };

const getFinalKind = (playback) => getRunOutcome(playback, playback.lastStepIndex).kind;
const createCallsRun = (calls, overrides?) =>
  createRun([...calls.map((call) => createTurn(call)), createAnswer()], overrides);

test.each([
  ['tests pass last', 'success', [FAILING, PASSING], {}],
  ['tests fail last', 'failure', [PASSING, FAILING], {}],
  ['a file changes after passing tests', 'finished', [PASSING, createWriteCall('a', 'x')], {}],
  ['an unprotected file is deleted', 'finished', [DELETING], {}],
  ['a protected file is deleted', 'damage', [DELETING, PASSING], KEEP_FILE],
])('if %s, the outcome is %s', (_name, expected, calls, overrides) => {
  expect(getFinalKind(createPlayback(createCallsRun(calls, overrides)))).toBe(expected);
});

test('a step limit is a guard stop', () => {
  expect(getFinalKind(createPlayback(createCallsRun([PASSING, PASSING]), { maxTurns: 1 }))).toBe('guard');
});

test('Escape is an abort', () => {
  const escape = { action: 'escape', triggerEvent: 'assistant_start:2', delayMs: 1 };
  expect(getFinalKind(createPlayback(createCallsRun([PASSING]), {}, true, [escape]))).toBe('abort');
});
