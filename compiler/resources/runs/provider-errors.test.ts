import { expect, test } from 'vitest';
import { runSchema } from './schema.ts';
import { createRunScript } from './script.ts';

const ANSWER = { say: 'Done.' };
const parseRun = (fields) => runSchema.safeParse({ title: 'A', prompt: 'Go.', ...fields });

test.each([
  ['cannot have "say"', { turns: [{ error: 'overload', say: 'Text.' }] }],
  ['does not retry "quota"', { turns: [{ error: 'quota' }, ANSWER] }],
  ['cannot open a retry', { turns: [{ error: 'server' }, { ...ANSWER, followUp: 'Text.' }] }],
  ['requires "compaction"', { turns: [{ error: 'overflow' }, ANSWER] }],
  ['requires an authored run of Pi', { agent: 'clerk', turns: [{ error: 'server' }] }],
  ['"retry" has no effect', { retry: { maxRetries: 1 }, turns: [ANSWER] }],
])('an invalid run is reported with: %s', (expectedText, fields) => {
  expect(parseRun(fields).error.issues.map(({ message }) => message)).toEqual([
    expect.stringContaining(expectedText),
  ]);
});

test('an error in ifBlocked selects the session layer, with defaults for omitted settings', () => {
  const calls = [{ bash: 'ls', ifBlocked: [{ error: 'rate-limit' }, ANSWER] }];
  const { data } = parseRun({ retry: { maxRetries: 5 }, turns: [{ calls }, ANSWER] });
  expect(createRunScript(data).script.retry).toEqual({ maxRetries: 5, baseDelayMs: 2000 });
});
