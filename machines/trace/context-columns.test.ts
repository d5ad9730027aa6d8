import { expect, test } from 'vitest';
import { createContextColumns, MAX_COLUMN_COUNT } from './context-columns.ts';
import { TokenCounter } from './token-counter.ts';
import { Trace } from './trace.ts';

const FIXED_TOKENS = 100;

/** Each turn adds a user message of 10 tokens and a response of 5. */
function createColumns(turns) {
  const trace = new Trace();
  for (const [index, { inputTokens, compaction }] of turns.entries()) {
    const response = {
      text: 'r'.repeat(20),
      calls: [],
      stopReason: 'stop',
      usage: inputTokens && { inputTokens },
    };
    if (compaction) trace.appendEvent({ type: 'compaction', ...compaction });
    trace.appendEvent({ type: 'turn_start', turn: index + 1 });
    trace.appendEvent({ type: 'user_message', message: { id: index, text: 'u'.repeat(40), via: 'prompt' } });
    trace.appendEvent({ type: 'assistant_start', pendingResponse: response });
    trace.appendEvent({ type: 'assistant_end', response });
  }
  return createContextColumns(trace, new TokenCounter(trace, FIXED_TOKENS), turns.length);
}

const formatSegments = ({ segments }) => segments.map(({ kind, tokens }) => `${kind} ${tokens}`);

test('a column stacks the fixed part and then each message in request order', () => {
  const [, column] = createColumns([{}, {}]);
  expect(formatSegments(column)).toEqual(['fixed 100', 'user 10', 'assistant 5', 'user 10']);
  expect(column).toMatchObject({ tokens: 125, totalTokens: 235 });
});

test('only the call after a compaction has an uncompacted size', () => {
  const columns = createColumns([{}, { compaction: { firstKeptIndex: 2, summary: 'four' } }, {}]);
  expect(formatSegments(columns[1])).toEqual(['fixed 100', 'summary 1', 'user 10']);
  expect(columns.map(({ uncompactedTokens }) => uncompactedTokens)).toEqual([undefined, 125, undefined]);
});

test('recorded tokens beyond the estimate are not attributed to a message', () => {
  const [column] = createColumns([{ inputTokens: 500 }]);
  expect(formatSegments(column)).toEqual(['fixed 100', 'unattributed 390', 'user 10']);
});

test('estimates beyond the recorded tokens are scaled down', () => {
  const [column] = createColumns([{ inputTokens: 55 }]);
  expect(formatSegments(column)).toEqual(['fixed 50', 'user 5']);
});

test('a long run is sampled to the largest call of each range, with one segment for each kind', () => {
  const columns = createColumns(Array.from({ length: MAX_COLUMN_COUNT * 10 }, () => ({})));
  expect(columns).toHaveLength(MAX_COLUMN_COUNT);
  expect(columns.at(-1)).toMatchObject({ firstTurn: 471, lastTurn: 480 });
  expect(formatSegments(columns.at(-1))).toEqual(['fixed 100', 'user 4800', 'assistant 2395']);
});
