import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as agents from '../fixtures/agents.ts';
import { createDelegatingLog } from '../fixtures/subagents.ts';
import { previewLog } from '../preview.ts';
import { readLog } from '../read.ts';
import { groupPreviews } from './group-previews.ts';
import { flattenSubagents, indexSubagentLogs, linkSubagents, MAX_SUBAGENT_DEPTH } from './link.ts';
import { findStartingCall, listBranchEntries, loadSession } from './load-session.ts';

const previewLogs = (texts) => Promise.all(texts.map((text) => previewLog(new File([text], 'log.jsonl'))));

async function loadLogs(texts, { readFile = readLog, branchIndex = 0 } = {}) {
  const log = await readLog(new Blob([texts[0]]));
  const index = indexSubagentLogs(await previewLogs(texts), readFile);
  return loadSession(
    log,
    branchIndex,
    '',
    await linkSubagents(log, listBranchEntries(log, branchIndex), index),
  );
}

const NESTED_LOGS = [
  createDelegatingLog('main', ['a']),
  createDelegatingLog('b'),
  createDelegatingLog('a', ['b']),
];

test('a nested subagent is under its caller, and in each total above it', async () => {
  expect(await loadLogs(NESTED_LOGS)).toMatchObject({
    usage: { inputTokens: 5000 },
    ownUsage: { inputTokens: 2000 },
    diagnosis: { tokensBySource: { subagents: 3000 } },
    subagents: [
      {
        id: 'a',
        callId: 'call0',
        turn: 1,
        session: {
          ownUsage: { inputTokens: 2000 },
          totalUsage: { inputTokens: 3000 },
          subagents: [{ id: 'b' }],
        },
      },
    ],
  });
});

test('findStartingCall returns the call in the trace', async () => {
  const { playback, subagents } = await loadLogs([createDelegatingLog('main', ['a', 'b'])]);
  expect(findStartingCall(playback.trace, subagents[1]).call.args).toEqual({ prompt: 'Task of b' });
});

test('each log is counted once, whatever cycles, repeated calls and copies there are', async () => {
  const ids = ['main', 'a', 'b', 'c'];
  const graphs = fc.array(fc.array(fc.constantFrom(...ids), { maxLength: 3 }), {
    minLength: 4,
    maxLength: 4,
  });
  const property = fc.asyncProperty(graphs, async (childIdLists) => {
    const logs = ids.map((id, index) => createDelegatingLog(id, childIdLists[index]));
    const { usage } = await loadLogs([...logs, ...logs]);
    expect(usage.inputTokens).toBe(1000 * (ids.length + childIdLists.flat().length));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a subagent past the depth limit is reported as omitted', async () => {
  const chain = Array.from({ length: MAX_SUBAGENT_DEPTH + 1 }, (_, n) =>
    createDelegatingLog(`a${n}`, [`a${n + 1}`]),
  );
  const { subagents } = await loadLogs([createDelegatingLog('main', ['a0']), ...chain]);
  expect(flattenSubagents(subagents).filter(({ omission }) => omission)).toMatchObject([
    { id: `a${MAX_SUBAGENT_DEPTH}`, omission: 'tooDeep' },
  ]);
});

test('a subagent whose log was not opened has its location', async () => {
  expect((await loadLogs([NESTED_LOGS[0]])).subagents).toMatchObject([
    { omission: 'notOpened', location: '~/.claude/projects/<project>/main/subagents/agent-a.jsonl' },
  ]);
});

test('an unreadable subagent does not prevent opening its parent', async () => {
  const readFile = () => Promise.reject(new Error('deleted'));
  const { subagents } = await loadLogs([NESTED_LOGS[0], createDelegatingLog('a')], { readFile });
  expect(subagents).toMatchObject([{ omission: 'unreadable' }]);
});

test('an interrupted call is linked by its prompt', async () => {
  const call = { type: 'tool_use', id: 'interrupted', name: 'Agent', input: { prompt: 'Task of a' } };
  const parent = createDelegatingLog('main', [], [agents.createClaudeBlock('m', call)]);
  expect((await loadLogs([parent, createDelegatingLog('a')])).subagents).toMatchObject([
    { id: 'a', callId: 'interrupted' },
  ]);
});

test('a subagent is counted only on the branch that started it', async () => {
  const logs = [
    createDelegatingLog('main', ['a'], [agents.createClaudeUser('Again', { parentUuid: null })]),
    createDelegatingLog('a'),
  ];
  expect((await loadLogs(logs, { branchIndex: 1 })).subagents).toHaveLength(1);
  expect((await loadLogs(logs)).subagents).toEqual([]);
});

test('Claude Code’s recorded cost already includes its subagents', async () => {
  const createCost = (totalCostUSD) => [{ type: 'cost-state', totalCostUSD }];
  const logs = [
    createDelegatingLog('main', ['a'], createCost(3)),
    createDelegatingLog('a', [], createCost(1)),
  ];
  expect((await loadLogs(logs)).usage.cost).toBe(3);
});

test('an OpenCode task adds its cost', async () => {
  const createExport = (info, parts) =>
    JSON.stringify({
      info,
      messages: [agents.createOpenCodeResponse(parts, { cost: 2, tokens: { input: 10 } })],
    });
  const state = { status: 'completed', input: {}, metadata: { sessionId: 'child' } };
  const logs = [
    createExport({ id: 'main' }, [{ type: 'tool', tool: 'task', callID: 'c', state }]),
    createExport({ id: 'child', parentID: 'main' }, []),
  ];
  expect(await loadLogs(logs)).toMatchObject({
    usage: { inputTokens: 20, cost: 4 },
    subagents: [{ callId: 'c' }],
  });
});

test('a Gemini CLI call names its subagent', async () => {
  const logs = [
    [
      agents.GEMINI_HEADER,
      agents.createGeminiResponse('m', [{ id: 'c', name: 'invoke_agent', agentId: 'child' }]),
    ],
    [{ ...agents.GEMINI_HEADER, sessionId: 'child', kind: 'subagent' }, agents.createGeminiResponse('m')],
  ].map(agents.formatJsonLines);
  expect((await loadLogs(logs)).subagents).toMatchObject([{ callId: 'c', session: { turnCount: 1 } }]);
});

const createCodexLog = (header, ...records) =>
  agents.formatJsonLines([
    agents.createCodexRecord('session_meta', header),
    ...records,
    agents.createCodexMessage('assistant', 'Done.'),
  ]);

test.each([
  { type: 'collab_agent_spawn_end', call_id: 'c', new_thread_id: 'child' },
  { type: 'sub_agent_activity', event_id: 'c', kind: 'started', agent_thread_id: 'child' },
  {
    type: 'item_completed',
    item: { type: 'SubAgentActivity', id: 'c', kind: 'started', agent_thread_id: 'child' },
  },
])('a Codex $type event links a call to its thread', async (event) => {
  const call = agents.createCodexRecord('response_item', {
    type: 'function_call',
    name: 'spawn_agent',
    call_id: 'c',
  });
  const logs = [
    createCodexLog({ id: 'main' }, call, agents.createCodexRecord('event_msg', event)),
    createCodexLog({ id: 'child', source: { subagent: { thread_spawn: { parent_thread_id: 'main' } } } }),
  ];
  expect((await loadLogs(logs)).subagents).toMatchObject([{ id: 'child', callId: 'c', session: {} }]);
});

test('a Codex thread without a call is a subagent, and a fork is not', async () => {
  const { subagents } = await loadLogs([
    createCodexLog({ id: 'main' }),
    createCodexLog({ id: 'review', parent_thread_id: 'main', source: { subagent: 'review' } }),
    createCodexLog({ id: 'fork', forked_from_id: 'main' }),
  ]);
  expect(subagents.map(({ id, callId }) => [id, callId])).toEqual([['review', undefined]]);
});

test('inherited tokens are reported apart from the totals', async () => {
  const inherited = [agents.createCodexRecord('session_meta', { id: 'main' }), agents.createCodexCount(1)];
  const own = [agents.createCodexMessage('assistant', 'Own'), agents.createCodexCount(2)];
  const header = agents.createCodexRecord('session_meta', { id: 'fork', subagent_history_start_ordinal: 3 });
  const log = agents.formatJsonLines(
    [header, ...inherited, ...own].map((record, ordinal) => ({ ...record, ordinal })),
  );
  const { usage, diagnosis } = await loadLogs([log]);
  expect(usage.inputTokens).toBe(1000);
  expect(diagnosis.notes[0]).toEqual({
    key: 'inheritedTokens',
    values: { inputTokens: 1000, outputTokens: 10 },
  });
});

test('groupPreviews lists subagents under their main session', async () => {
  const groups = groupPreviews(await previewLogs(NESTED_LOGS));
  expect(groups).toMatchObject([{ preview: { prompt: 'Task of main' }, descendants: [{}, {}] }]);
});

test("a subagent's prompt is the task in its parent's call", async () => {
  const childLog = createDelegatingLog('a').replace('Task of a', 'Message Type: NEW_TASK');
  const texts = [createDelegatingLog('main', ['a']), childLog];
  expect(groupPreviews(await previewLogs(texts))).toMatchObject([{ descendants: [{ prompt: 'Task of a' }] }]);
  const { subagents } = await loadLogs(texts);
  expect(subagents).toMatchObject([{ prompt: 'Task of a', session: { turnCount: 1 } }]);
});
