import { expect, test } from 'vitest';
import { isCompletedCheck, isFailedCheck } from '#machines/trace/checks.ts';
import {
  createGeminiCall,
  createGeminiResponse,
  formatJsonLines,
  GEMINI_HEADER,
} from '../fixtures/agents.ts';
import { readEntries } from '../fixtures/entries.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';

const createUser = (id, text) => ({ id, type: 'user', content: [{ text }] });
const createCopy = (id, text) => ({ id, type: 'gemini', content: [{ text }] });
const createPatch = (...removeIds) => ({ $patch: { removeIds } });
const HISTORY = [
  GEMINI_HEADER,
  createUser('u1', 'One'),
  createGeminiResponse('r1', []),
  createUser('u2', 'Two'),
  createGeminiResponse('r2', []),
];
const createRewrite = (prefix) => [
  createUser(`${prefix}1`, 'One'),
  createCopy(`${prefix}2`, 'A'),
  createUser(`${prefix}3`, 'Two'),
  createCopy(`${prefix}4`, 'B'),
];
const REWRITTEN_HISTORY = [...HISTORY, ...createRewrite('a'), createPatch('u1', 'r1', 'u2', 'r2')];

test('a history that is rewritten twice reads as the original', async () => {
  const records = [...REWRITTEN_HISTORY, ...createRewrite('b'), createPatch('a1', 'a2', 'a3', 'a4')];
  expect(await readEntries(records)).toEqual(await readEntries(HISTORY));
});

async function loadBranches(records) {
  const log = await readLog(new Blob([formatJsonLines(records)]));
  return Promise.all(log.branches.map((_, index) => loadBranch(log, index, '', () => {})));
}

test.each([
  ['a rewind', [...HISTORY, { $rewindTo: 'u2' }]],
  ['a rewind to a copy', [...REWRITTEN_HISTORY, { $rewindTo: 'a3' }]],
  ['$set', [...HISTORY, { $set: { messages: HISTORY.slice(1, 3) } }]],
])('the messages that %s removes remain as a branch, with their tokens', async (_, records) => {
  const [{ usage }] = await loadBranches(HISTORY);
  const branches = await loadBranches([
    ...records,
    createUser('u3', 'Three'),
    createGeminiResponse('r3', []),
  ]);
  expect(branches.map(({ runs }) => runs.map(({ prompt }) => prompt))).toEqual([
    ['One', 'Three'],
    ['One', 'Two'],
  ]);
  expect(branches[1].usage).toEqual(usage);
});

test('a $set that keeps every response starts no branch', async () => {
  const messages = [createUser('c', '<session_context>'), ...HISTORY.slice(1)];
  const branches = await loadBranches([...HISTORY, { $set: { messages } }]);
  expect(branches.map(({ runs }) => runs.length)).toEqual([2]);
});

test('a compaction keeps the earlier turns, and refers to the first prompt that it kept', async () => {
  const entries = await readEntries([
    ...HISTORY,
    createUser('s', 'Summary'),
    createCopy('ack', 'Got it. Thanks for the additional context!'),
    ...createRewrite('a').slice(2),
    createPatch('u1', 'r1', 'u2', 'r2'),
  ]);
  expect(entries.slice(4)).toMatchObject([
    { kind: 'compaction', summary: 'Summary', firstKeptId: entries[2].id },
  ]);
});

test.each(['Second', 'First'])(
  'a second compaction with the summary "%s" is a compaction too',
  async (text) => {
    const createCompaction = (prefix, summary) => [
      createUser(`${prefix}-summary`, summary),
      createCopy(`${prefix}-ack`, 'Got it. Thanks for the additional context!'),
      ...createRewrite(prefix).slice(2),
    ];
    const entries = await readEntries([
      ...HISTORY,
      ...createCompaction('a', 'First'),
      createPatch('u1', 'r1', 'u2', 'r2'),
      createGeminiResponse('r3', []),
      ...createCompaction('b', text),
      createPatch('a-summary', 'a-ack', 'a3', 'a4', 'r3'),
    ]);
    expect(entries.slice(4).map(({ kind, summary }) => summary ?? kind)).toEqual([
      'First',
      'assistant',
      text,
    ]);
  },
);

test('a rewrite that copies a summary is not a compaction', async () => {
  const createHistory = (prefix) => [
    createUser(`${prefix}-summary`, 'Summary'),
    createCopy(`${prefix}-ack`, 'Got it. Thanks for the additional context!'),
    ...createRewrite(prefix).slice(2),
  ];
  const entries = await readEntries([
    ...HISTORY,
    ...createHistory('a'),
    createPatch('u1', 'r1', 'u2', 'r2'),
    ...createHistory('b'),
    createPatch('a-summary', 'a-ack', 'a3', 'a4'),
  ]);
  expect(entries.slice(4).map(({ kind }) => kind)).toEqual(['compaction']);
});

test('a patch gives a result only to a call that has none', async () => {
  const toolCalls = [
    { id: 'answered', result: 'Masked' },
    { id: 'interrupted', result: 'Operation interrupted' },
  ];
  const entries = await readEntries([
    GEMINI_HEADER,
    createGeminiResponse('r', [
      { ...createGeminiCall('ls', 'a.txt'), id: 'answered' },
      { id: 'interrupted', name: 'run_shell_command', args: { command: 'npm test' }, status: 'scheduled' },
    ]),
    { $patch: { updates: [{ id: 'r', toolCalls }] } },
  ]);
  expect(entries.slice(1)).toMatchObject([
    { text: 'a.txt', isError: false },
    { text: 'Operation interrupted', isError: true },
  ]);
});

test('<session_context> is not a prompt', async () => {
  const entries = await readEntries([
    ...HISTORY,
    createUser('c', '<session_context>\nLinux\n</session_context>'),
  ]);
  expect(entries.at(-1)).toMatchObject({ kind: 'aside', isSent: true });
});

const BACKGROUND_OUTPUT = 'Command is running in background. PID: 7. Initial output:';

test.each([
  ['Output: ok', '', 'passed'],
  ['Output: (empty)\nSignal: 9', '', 'failed'],
  ['Command was automatically cancelled because it exceeded the timeout', '', 'failed'],
  [BACKGROUND_OUTPUT, '- [PID 7] RUNNING: `npm test`', 'unknown'],
  [BACKGROUND_OUTPUT, '- [PID 8] EXITED: `npm test` (Exit Code: 1)', 'unknown'],
  [BACKGROUND_OUTPUT, '- [PID 7] EXITED: `npm test` (Exit Code: 1)', 'failed'],
  [BACKGROUND_OUTPUT, '- [PID 7] EXITED: `npm test` (Exit Code: 0)', 'passed'],
])(
  'a check with the output %j and the process list %j has the outcome %s',
  async (output, processList, expectedOutcome) => {
    const poll = {
      ...createGeminiCall('', processList),
      id: 'poll',
      name: 'list_background_processes',
      args: {},
    };
    const [{ playback }] = await loadBranches([
      ...HISTORY.slice(0, 2),
      createGeminiResponse('r1', [createGeminiCall('npm test', output)]),
      createGeminiResponse('r2', [poll]),
    ]);
    const [check] = playback.trace.calls;
    const outcome = isFailedCheck(check) ? 'failed' : 'passed';
    expect(isCompletedCheck(check) ? outcome : 'unknown').toBe(expectedOutcome);
  },
);

test('unknown operators and message types are reported', async () => {
  const entries = await readEntries([
    ...HISTORY,
    { $move: {} },
    { id: 'x', type: 'plan' },
    { id: 'y', type: 'info' },
  ]);
  expect(entries.flatMap((entry) => entry.unrecognizedType ?? [])).toEqual(['$move', 'plan']);
});
