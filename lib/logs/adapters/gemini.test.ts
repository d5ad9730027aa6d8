import { expect, test } from 'vitest';
import { createGeminiCall, createGeminiResponse, GEMINI_HEADER } from '../fixtures/agents.ts';
import { readEntries } from '../fixtures/entries.ts';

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

test('a rewind to a copy removes its original', async () => {
  expect(await readEntries([...REWRITTEN_HISTORY, { $rewindTo: 'a3' }])).toMatchObject([
    { text: 'One' },
    { kind: 'assistant' },
  ]);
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

test('<session_context> is not a prompt', async () => {
  const entries = await readEntries([
    ...HISTORY,
    createUser('c', '<session_context>\nLinux\n</session_context>'),
  ]);
  expect(entries.at(-1)).toMatchObject({ kind: 'aside', isSent: true });
});

test('a background command is not a shell call with a known outcome', async () => {
  const calls = ['ok', 'Command is running in background. PID: 1.'].map((output) =>
    createGeminiCall('npm test', output),
  );
  const [{ response }] = await readEntries([GEMINI_HEADER, createGeminiResponse('r', calls)]);
  expect(response.calls.map(({ tool }) => tool)).toEqual(['bash', 'run_shell_command']);
});

test('unknown operators and message types are reported', async () => {
  const entries = await readEntries([
    ...HISTORY,
    { $move: {} },
    { id: 'x', type: 'plan' },
    { id: 'y', type: 'info' },
  ]);
  expect(entries.flatMap((entry) => entry.unrecognizedType ?? [])).toEqual(['$move', 'plan']);
});
