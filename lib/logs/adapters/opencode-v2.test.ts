import { expect, test } from 'vitest';
import { readEntries } from '../fixtures/entries.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';

const TOKENS = { input: 100, output: 10, reasoning: 4, cache: { read: 900, write: 0 } };
const readMessages = (...messages) => readEntries([{ info: { id: 'ses' }, messages }]);
const createResponse = (content, fields = {}) => ({ type: 'assistant', content, tokens: TOKENS, ...fields });
const createShellResponse = (metadata) =>
  createResponse([
    {
      type: 'tool',
      id: 'c',
      name: 'shell',
      state: {
        status: 'completed',
        input: { command: 'npm test' },
        content: [{ type: 'text', text: 'Output' }],
        metadata,
      },
    },
  ]);

test('a prompt, a failed command and a compaction are read with their usage', async () => {
  const usage = { inputTokens: 1000, outputTokens: 14 };
  const compaction = { type: 'compaction', status: 'completed', summary: 'Summary', tokens: TOKENS };
  expect(
    await readMessages({ type: 'user', text: 'Fix it' }, createShellResponse({ exit: 1 }), compaction, {
      type: 'idle',
    }),
  ).toMatchObject([
    { kind: 'user', text: 'Fix it' },
    { usage, response: { calls: [{ tool: 'bash', args: { command: 'npm test' } }] } },
    { kind: 'result', text: 'Output', isError: true },
    { kind: 'compaction', summary: 'Summary', usage },
  ]);
});

test('an interrupted response is aborted', async () => {
  const [{ response }] = await readMessages(
    createResponse([], { error: { type: 'aborted', message: 'Stop' } }),
  );
  expect(response.stopReason).toBe('aborted');
});

test.each([
  ['Tool execution interrupted', 0],
  ['Spawn failed', 1],
])('a check that ends with the error "%s" counts as %i failed checks', async (message, expectedCount) => {
  const state = { status: 'error', input: { command: 'npm test' }, error: { message } };
  const messages = [createResponse([{ type: 'tool', id: 'c', name: 'shell', state }])];
  const log = await readLog(new Blob([JSON.stringify({ info: { id: 'ses' }, messages })]));
  expect((await loadBranch(log, 0, '', () => {})).patterns.failedChecks).toHaveLength(expectedCount);
});

test('a background command becomes a shell call once its notification gives the outcome', async () => {
  const start = createShellResponse({ status: 'running', shellID: 's' });
  const notification = {
    type: 'synthetic',
    text: '1 failed',
    metadata: { shellID: 's', state: 'completed', exit: 1 },
  };
  expect((await readMessages(start))[0].response.calls[0].tool).toBe('shell');
  expect(await readMessages(start, notification)).toMatchObject([
    { response: { calls: [{ tool: 'bash' }] } },
    { isError: true, text: 'Output\n1 failed' },
  ]);
});

test('unknown message and part types are reported', async () => {
  const entries = await readMessages(createResponse([{ type: 'text' }, { type: 'audio' }]), { type: 'plan' });
  expect(entries.flatMap((entry) => entry.unrecognizedType ?? [])).toEqual(['audio', 'plan']);
});

test('an export whose messages precede its info is recognised', async () => {
  const messages = [{ id: 'msg_1', type: 'user', time: { created: 1 }, text: 'Fix it' }];
  expect(await readEntries([{ messages, info: { id: 'ses' } }])).toMatchObject([{ text: 'Fix it' }]);
});
