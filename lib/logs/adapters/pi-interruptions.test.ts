import { expect, test } from 'vitest';
import { getStepCaption } from '#components/stepper/labels.ts';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
  HEADER,
  START,
} from '../fixtures/pi.ts';
import { formatJsonLines } from '../fixtures/agents.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';

const loadLog = async (text) => loadBranch(await readLog(new Blob([text])), 0, '', () => {});
const createTypedEntry = (second) => createUserEntry('Next', { timestamp: START + second * 1000 });
const createEndEvent = ({ message }) => ({ type: 'message_end', message });

const PROMPT = createTypedEntry(0);
const CALL = createAssistantEntry([['bash', { command: 'pytest' }]]);
const RESULT = createResultEntry(0, '1 passed in 0.1s');
const ANSWER = createAssistantEntry('Done');
const ERROR = createAssistantEntry('', { stopReason: 'error', errorMessage: 'overloaded' });
const ABORT = createAssistantEntry('', { stopReason: 'aborted', usage: { input: 0, output: 0 } });
const REMOVAL = { type: 'context_edit', targetId: 'e1', replacement: null };
const COMPACTION = { type: 'compaction', summary: 'Summary', firstKeptEntryId: 'e1' };

test.each([
  ['during a response that is retried', [ERROR, REMOVAL], 0.5, 1, 1],
  ['during the retry delay', [ERROR, REMOVAL], 2.5, 1, 1],
  ['during an error that is not retried', [ERROR], 0.5, 1, 0],
  ['during a compaction between turns', [CALL, RESULT, COMPACTION], 2.5, 1, 0],
  ['during a compaction after an answer', [ANSWER, COMPACTION], 1.5, 1, 0],
  ['after a cancelled retry', [ERROR, REMOVAL], 2.998, 2, 0],
  ['after a compaction', [ANSWER, COMPACTION], 3, 2, 0],
  ['before an abort', [ABORT], 0.5, 2, 0],
])(
  'a message typed %s gives the right runs and retries',
  async (_, entries, second, runCount, retryCount) => {
    const { runs, patterns } = await loadLog(
      createLog([PROMPT, ...entries, createTypedEntry(second), ANSWER]),
    );
    expect([runs.length, patterns.retries.length]).toEqual([runCount, retryCount]);
  },
);

test('entry_appended events keep their context and usage', async () => {
  const { playback, usage } = await loadLog(
    formatJsonLines([
      HEADER,
      { type: 'entry_appended', entry: { type: 'custom_message', id: 'a', parentId: null, content: 'Hint' } },
      ...[PROMPT, ANSWER].map(createEndEvent),
      { type: 'entry_appended', entry: { type: 'usage', id: 'b', parentId: 'x', usage: { input: 5 } } },
    ]),
  );
  expect(playback.trace.messages.map(({ text }) => text)).toEqual(['Hint', 'Next', 'Done']);
  expect(usage.inputTokens).toBe(1005);
});

const ENTRIES = [PROMPT, CALL, RESULT, CALL, RESULT, ANSWER];
const formatEvents = (entries) => `${formatJsonLines([HEADER, ...entries.map(createEndEvent)]).trim()}\n`;

test.each([
  ['version 3', createLog],
  ['version 1', (entries) => `${formatJsonLines([{ type: 'session' }, ...entries]).trim()}\n`],
  ['--mode json', formatEvents],
])('a %s log appended to itself, or to its prefix, is read once', async (_, formatLog) => {
  const text = formatLog(ENTRIES);
  const expected = await loadLog(text);
  for (const prefix of [text, text + text, formatLog(ENTRIES.slice(0, 3))]) {
    const { log, playback, usage } = await loadLog(prefix + text);
    expect(log.branches).toHaveLength(1);
    expect(playback.trace.events).toEqual(expected.playback.trace.events);
    expect(usage).toEqual(expected.usage);
  }
});

test('a continued --mode json session is not a copy', async () => {
  const { runs } = await loadLog(formatEvents(ENTRIES) + formatEvents([createTypedEntry(9), ANSWER]));
  expect(runs.map(({ turns }) => turns.length)).toEqual([3, 1]);
});

test('an aborted turn with zero usage has an estimate, which is not added to the total', async () => {
  const { trace, tokenCounter } = (await loadLog(createLog([PROMPT, CALL, RESULT, ABORT]))).playback;
  expect(trace.turns[1].response.usage).toBeUndefined();
  expect(tokenCounter.getInputTokens(trace.turns[1])).toBeGreaterThan(0);
  expect(tokenCounter.getTotalInputTokens(2)).toBe(1000);
});

test.each([
  ['a retry', [ERROR, REMOVAL, ANSWER], ['errored', 'atLoggedEnd']],
  [
    'a failed batch',
    [createAssistantEntry([['read', {}]], { stopReason: 'error' })],
    ['errored', 'endFailure'],
  ],
  ['an abort', [CALL, RESULT, ABORT], ['atUnsentResults', 'atAbortedResponse']],
  ['an error after tests', [CALL, RESULT, ERROR], ['atUnsentResults', 'endFailure']],
  ['an unanswered prompt', [ABORT, createTypedEntry(2)], ['atAbortedResponse', 'atPrompt', 'atLoggedEnd']],
  [
    'a later run without tests',
    [CALL, RESULT, ANSWER, createTypedEntry(4), ANSWER],
    ['atUnsentResults', 'endTests', 'atPrompt', 'atLoggedEnd'],
  ],
])('the captions of %s describe what the log records', async (_, entries, expectedKeys) => {
  const { playback } = await loadLog(createLog([PROMPT, ...entries]));
  const keys = playback.steps.map((_, stepIndex) => getStepCaption(playback, stepIndex, (key) => key));
  expect(keys).toEqual(['atPrompt', ...expectedKeys]);
});
