import { expect, test } from 'vitest';
import { buildModelContext } from '#machines/trace/token-counter.ts';
import { detectTracePatterns } from '#machines/trace/patterns.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import { createAssistantEntry, HEADER, createLog, createUserEntry } from '../fixtures/pi.ts';
import { PI_ENTRIES } from '../fixtures/sessions.ts';
import { createLogPlayback, sumUsage } from '../log-playback.ts';
import { readLog } from '../read.ts';
import { getBranchEntries } from '../tree.ts';

async function open(text, branch = 0) {
  const log = await readLog(new Blob([text]));
  const entries = getBranchEntries(log, log.branches[branch]);
  const playback = await createLogPlayback(entries, '');
  return { log, entries, playback, trace: playback.trace };
}

const lines = (...entries) => entries.map((entry) => JSON.stringify(entry)).join('\n');
const sent = (trace) => buildModelContext(trace, trace.turns.at(-1)).messages.map(({ text }) => text);

test('turns, runs, queues and findings are put back', async () => {
  const { trace, entries } = await open(createLog(PI_ENTRIES));
  expect(splitIntoRuns(trace).map(({ prompt, turns }) => [prompt, turns.length])).toEqual([
    ['Fix it', 6],
    ['New run', 1],
  ]);
  expect(
    [...trace.deliveries.values()].map(({ message }) => [message.text, message.via, message.inferred]).sort(),
  ).toEqual([
    ['Fix it', 'prompt', undefined],
    ['Follow', 'followUp', 'timing'],
    ['New run', 'prompt', undefined],
    ['Steer', 'steer', 'timing'],
    ['Unsure', 'steer', 'unknown'],
  ]);
  const counts = Object.fromEntries(
    Object.entries(detectTracePatterns(trace, splitIntoRuns(trace))).map(([kind, marks]) => [
      kind,
      marks.length,
    ]),
  );
  expect(counts).toMatchObject({
    failedChecks: 1,
    recoveries: 1,
    batches: 1,
    aborts: 1,
    retries: 1,
    unanswered: 2,
  });
  expect(sumUsage(entries)).toEqual({ inputTokens: 7000, outputTokens: 70, cost: expect.closeTo(0.07) });
});

test('finishing order comes from durations, and a call without one gets no start', async () => {
  const [slow, quick, untimed] = (await open(createLog(PI_ENTRIES))).trace.calls;
  expect([
    quick.ended.index < slow.ended.index,
    slow.appended.index < quick.appended.index,
    untimed.executed,
  ]).toEqual([true, true, undefined]);
});

test('a BOM, CRLF and blank lines change nothing', async () => {
  expect((await open(`\uFEFF\n${createLog(PI_ENTRIES).replaceAll('\n', '\r\n\r\n')}`)).trace.events).toEqual(
    (await open(createLog(PI_ENTRIES))).trace.events,
  );
});

test('a damaged line is reported, and cuts off nothing before it', async () => {
  const { log, trace } = await open(createLog(PI_ENTRIES).replace('"green"', '"gre'));
  expect([log.skippedLines, log.reparentedLines, log.branches.length, trace.turns.length]).toEqual([
    [8],
    [9],
    1,
    7,
  ]);
});

test('version 1 counts entries from the header for a compaction', async () => {
  const { trace } = await open(
    lines(
      { type: 'session' },
      createUserEntry('a'),
      createAssistantEntry('b'),
      createUserEntry('c'),
      { type: 'compaction', summary: 's', firstKeptEntryIndex: 3 },
      createAssistantEntry('d'),
    ),
  );
  expect(sent(trace)).toEqual(['c']);
});

test('context edits and shell commands change what is sent', async () => {
  const shell = (output, excludeFromContext) => ({
    type: 'message',
    message: { role: 'bashExecution', command: 'ls', output, excludeFromContext },
  });
  const edits = [
    { type: 'context_edit', targetId: 'e0', replacement: { content: 'short' } },
    { type: 'context_edit', targetId: 'e1', replacement: null },
  ];
  expect(
    sent(
      (
        await open(
          createLog([
            createUserEntry('long'),
            createAssistantEntry('gone'),
            shell('shared'),
            shell('private', true),
            ...edits,
            createUserEntry('next'),
            createAssistantEntry('ok'),
          ]),
        )
      ).trace,
    ),
  ).toEqual(['short', 'shared', 'next']);
});

test('live events say which queue a message was in', async () => {
  const end = ({ message }) => ({ type: 'message_end', message });
  const { trace } = await open(
    lines(
      HEADER,
      { type: 'agent_start' },
      end(createUserEntry('a')),
      { type: 'queue_update', steering: [], followUp: ['b'] },
      end(createAssistantEntry('x')),
      end(createUserEntry('b')),
      end(createAssistantEntry('y')),
    ),
  );
  expect([...trace.deliveries.values()].map(({ message }) => [message.via, message.inferred])).toEqual([
    ['prompt', undefined],
    ['followUp', undefined],
  ]);
});

test('a file over the limit is refused unread', async () => {
  await expect(readLog({ size: 3e8 })).rejects.toMatchObject({ reason: 'tooLarge' });
});
