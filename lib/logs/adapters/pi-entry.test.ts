import { expect, test } from 'vitest';
import { createResultEntry } from '../fixtures/pi.ts';
import { parseLogEntry } from './pi-entry.ts';

const usage = { input: 9000, output: 10 };

test.each([{ type: 'usage', kind: 'subagent', usage }, createResultEntry(0, 'Done', { usage })])(
  'the usage in a $type entry is attributed to a subagent once',
  (record) => {
    expect(parseLogEntry(record, 1)).toMatchObject({
      usage: undefined,
      subagentUsage: { inputTokens: 9000 },
    });
  },
);

test('usage of another kind belongs to the session', () => {
  expect(parseLogEntry({ type: 'usage', kind: 'cache_warm', usage }, 1)).toMatchObject({
    usage: { inputTokens: 9000 },
    subagentUsage: undefined,
  });
});

test('only an entry of an unknown type is reported', () => {
  const types = ['plan', 'label', 'custom', 'session_info', 'auto_retry_start'];
  expect(types.flatMap((type) => parseLogEntry({ type }, 1).unrecognizedType ?? [])).toEqual(['plan']);
});
