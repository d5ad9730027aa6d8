import { expect, test } from 'vitest';
import { createResultEntry } from '../fixtures/pi.ts';
import { parseLogEntry } from './pi-entry.ts';

const usage = { input: 4500, output: 10 };

test.each([
  { type: 'usage', kind: 'subagent', usage: { input: 9000 } },
  createResultEntry(0, 'Done', { toolName: 'subagent', usage: { input: 9000 } }),
  createResultEntry(0, 'Done', { toolName: 'subagent', details: { results: [{ usage }, { usage }] } }),
])('usage is attributed to subagents once, case %#', (record) => {
  const entry = parseLogEntry(record, 1);
  expect([entry.usage, entry.subagentUsage.inputTokens]).toEqual([undefined, 9000]);
});

test('usage of another kind belongs to the session', () => {
  const entry = parseLogEntry({ type: 'usage', kind: 'cache_warm', usage }, 1);
  expect([entry.usage.inputTokens, entry.subagentUsage]).toEqual([4500, undefined]);
});

test('only an entry of an unknown type is reported', () => {
  const types = ['plan', 'label', 'custom', 'session_info', 'auto_retry_start'];
  expect(types.flatMap((type) => parseLogEntry({ type }, 1).unrecognizedType ?? [])).toEqual(['plan']);
});
