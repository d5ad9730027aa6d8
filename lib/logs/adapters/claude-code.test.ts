import { expect, test } from 'vitest';
import { convertTraceToRunFile } from '../../run-file/convert-trace.ts';
import {
  chainClaudeRecords,
  createClaudeBlock,
  createClaudeCall,
  createClaudeResult,
  createClaudeUser,
  formatJsonLines,
} from '../fixtures/agents.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';

const loadRecords = async (records) =>
  loadBranch(await readLog(new Blob([formatJsonLines(records)])), 0, '', () => {});
const loadChain = (...records) => loadRecords(chainClaudeRecords(records));
const getTurnCounts = ({ log }) => log.branches.map(({ turnCount }) => turnCount);
const importLastRun = ({ playback, runs }) =>
  convertTraceToRunFile(playback.trace, runs.at(-1), 'Title').file;
const createAnswer = (text) => createClaudeBlock(text, { type: 'text', text });
const createShellTurn = (id, output) => [
  createClaudeBlock(id, createClaudeCall(id, 'npm test')),
  createClaudeResult(id, output),
];
const createNotification = (status) =>
  createClaudeUser(
    `<task-notification><task-id>job7</task-id><status>${status}</status></task-notification>`,
  );

const PROMPT = createClaudeUser('Test it');
const BACKGROUND_TURN = createShellTurn('background', 'Command running in background with ID: job7.');
const HISTORY = chainClaudeRecords([PROMPT, ...createShellTurn('a', 'ok'), createAnswer('Passed')]);
const HISTORY_COPY = HISTORY.map((record) => ({
  ...record,
  uuid: `${record.uuid}-copy`,
  parentUuid: record.parentUuid && `${record.parentUuid}-copy`,
}));
const createContinuation = (parentUuid) => [createClaudeUser('Next', { parentUuid }), createAnswer('Done')];

test('history that a resume appends with new uuids is read once', async () => {
  const loaded = await loadRecords([...HISTORY, ...HISTORY_COPY, ...createContinuation('u3-copy')]);
  expect(getTurnCounts(loaded)).toEqual([3]);
  expect(loaded.playback.trace.turns.map(({ calls }) => calls.length)).toEqual([1, 0, 0]);
});

test('a rewind to a copied message starts a branch', async () => {
  expect(
    getTurnCounts(await loadRecords([...HISTORY, ...HISTORY_COPY, ...createContinuation('u2-copy')])),
  ).toEqual([2, 2]);
});

test.each([
  ['a repeated line', HISTORY[2]],
  ['a message that a compaction preserved', createClaudeUser('Summary', { isCompactSummary: true })],
])('a prompt whose parent is %s drops no turn', async (_, record) => {
  expect(getTurnCounts(await loadRecords([...HISTORY, record, ...createContinuation('u2')]))).toEqual([3]);
});

test('a slash command is a prompt only if a response follows it', async () => {
  const { runs } = await loadChain(
    createClaudeUser('<command-name>/cost</command-name>'),
    createClaudeUser('<command-name>/review</command-name>\n<command-args>src</command-args>'),
    createClaudeUser('Review the directory', { isMeta: true }),
    createAnswer('Done'),
  );
  expect(runs.map(({ prompt }) => prompt)).toEqual(['/review src']);
});

test('import keeps the answer before a task notification', async () => {
  const notification = createNotification('failed');
  const loaded = await loadChain(
    PROMPT,
    ...BACKGROUND_TURN,
    createAnswer('Waiting'),
    notification,
    createAnswer('Failed'),
  );
  expect(importLastRun(loaded).turns).toMatchObject([
    { calls: [{ exit: 1 }] },
    { say: 'Waiting' },
    { followUp: notification.message.content, say: 'Failed' },
  ]);
});

test.each([
  ['no outcome', [], 1, 0],
  ['a kill', [createNotification('killed')], 1, 0],
  ['a failure', [createNotification('failed')], 2, 0],
  ['a pass', [createNotification('completed')], 1, 1],
  [
    'a polled failure',
    [
      createClaudeBlock('poll', {
        type: 'tool_use',
        id: 'poll',
        name: 'TaskOutput',
        input: { task_id: 'job7' },
      }),
      createClaudeResult('poll', '<status>completed</status><exit_code>2</exit_code>'),
    ],
    2,
    0,
  ],
])(
  'a background check with %s is classified by that outcome',
  async (_, records, failureCount, recoveryCount) => {
    const { patterns } = await loadChain(
      PROMPT,
      ...createShellTurn('a', '1 failed'),
      ...BACKGROUND_TURN,
      ...records,
    );
    expect([patterns.failedChecks.length, patterns.recoveries.length]).toEqual([failureCount, recoveryCount]);
  },
);

test('the last recorded cost is used, unless a response follows it', async () => {
  const records = [...HISTORY, ...[0.2, 0.5].map((totalCostUSD) => ({ type: 'cost-state', totalCostUSD }))];
  expect((await loadRecords(records)).usage.cost).toBe(0.5);
  expect((await loadRecords([...records, ...createContinuation('u3')])).usage.cost).toBeUndefined();
});

test('advisor tokens count in the total, and not in the size of the request', async () => {
  const answer = createAnswer('Done');
  answer.message.usage.iterations = ['message', 'advisor_message'].map((type) => ({
    type,
    input_tokens: 700,
    output_tokens: 5,
  }));
  const { usage, playback } = await loadChain(PROMPT, answer);
  expect(usage).toMatchObject({ inputTokens: 1700, outputTokens: 15 });
  expect(playback.trace.turns[0].response.usage.inputTokens).toBe(1000);
});

test('a response has its recorded effort', async () => {
  const { playback } = await loadChain(PROMPT, { ...createAnswer('Done'), effort: 'low' });
  expect(playback.trace.turns[0].response.effort).toBe('low');
});

test('stream-json gives the main agent’s turns and the totals of the run', async () => {
  const records = [
    { type: 'system', subtype: 'init' },
    ...createShellTurn('a', 'ok'),
    { ...createAnswer('Subagent'), parent_tool_use_id: 'a' },
    createAnswer('Done'),
    { type: 'result', total_cost_usd: 0.3, usage: { output_tokens: 75 } },
  ];
  const loaded = await loadRecords(
    records.map((record, index) => ({ ...record, session_id: 's', uuid: `u${index}` })),
  );
  expect(getTurnCounts(loaded)).toEqual([2]);
  expect(loaded.usage).toMatchObject({ inputTokens: 2000, outputTokens: 75, cost: 0.3 });
});

test.each([
  ['no prompt', [], '(The log holds no prompt for this run.)'],
  [
    'an image as its prompt',
    [
      {
        type: 'user',
        message: { content: [{ type: 'image', source: { media_type: 'image/png', data: 'AA==' } }] },
      },
    ],
    '(no text)',
  ],
])(
  'stream-json with %s is imported with the prompt placeholder for that case',
  async (_, prompts, expectedPrompt) => {
    const { playback, runs } = await loadRecords(
      [...prompts, createAnswer('Done')].map((record, index) => ({
        ...record,
        session_id: 's',
        uuid: `u${index}`,
      })),
    );
    expect(convertTraceToRunFile(playback.trace, runs[0], '').file.prompt).toBe(expectedPrompt);
  },
);

test('only a record of an unknown type is reported as unrecognised', async () => {
  const { log } = await loadRecords([...HISTORY, { type: 'call-started' }, { type: 'future-record' }]);
  expect([...log.parents.keys()].flatMap(({ unrecognizedType }) => unrecognizedType ?? [])).toEqual([
    'future-record',
  ]);
});
