import { describe, expect, test } from 'vitest';
import * as agents from '../fixtures/agents.ts';
import { HEADER } from '../fixtures/pi.ts';
import { CLAUDE_RECORDS, CODEX_RECORDS, GEMINI_RECORDS, OPENCODE_MESSAGES } from '../fixtures/sessions.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';
import { convertToolCall } from './tool-calls.ts';

const { formatJsonLines, formatOpenCodeExport } = agents;

async function summarizeLog(text) {
  const log = await readLog(new Blob([text]));
  const { playback, usage } = await loadBranch(log, 0, '', () => {});
  const { turns, deliveries, compactions } = playback.trace;
  return {
    agentName: log.agentName,
    skippedLines: log.skippedLines,
    branchTurnCounts: log.branches.map(({ turnCount }) => turnCount),
    turns: turns.map(({ response, calls }) => [
      response.usage?.inputTokens,
      ...calls.map(
        ({ call, result }) => `${call.tool} ${call.args.command}: ${result.isError ? 'failed' : 'ok'}`,
      ),
    ]),
    messages: [...deliveries.values()].map(
      ({ message: { via, text, images } }) => `${via}: ${text}${images ? ' (image)' : ''}`,
    ),
    summaries: compactions.map(({ summary }) => summary),
    usage,
  };
}

test('Claude Code: split responses, forks, queued messages and repeated lines are read once', async () => {
  expect(await summarizeLog(formatJsonLines([{ type: 'unknown' }, ...CLAUDE_RECORDS]))).toEqual({
    agentName: 'Claude Code',
    skippedLines: [],
    branchTurnCounts: [3],
    turns: [[1000, 'bash npm test: ok', 'bash ls: ok'], [1000], [1000]],
    messages: ['prompt: Fix it (image)', 'steer: Be brief', 'prompt: Again'],
    summaries: ['Summary'],
    usage: { inputTokens: 3000, outputTokens: 30 },
  });
});

test('Claude Code: a prompt that goes back starts a branch', async () => {
  const rewind = agents.createClaudeUser('Instead', { uuid: 'new', parentUuid: 'u9' });
  expect((await summarizeLog(formatJsonLines([...CLAUDE_RECORDS, rewind]))).branchTurnCounts).toEqual([2, 3]);
});

test('Codex: each model call counts once, whether its count precedes or follows it', async () => {
  expect(await summarizeLog(formatJsonLines(CODEX_RECORDS))).toEqual({
    agentName: 'Codex CLI',
    skippedLines: [],
    branchTurnCounts: [3],
    turns: [[1000, 'bash npm test: failed', 'bash cat log: ok'], [1000], [1000]],
    messages: ['prompt: Fix it', 'steer: Be brief', 'prompt: Again'],
    summaries: ['Summary'],
    usage: { inputTokens: 4000, outputTokens: 40 },
  });
});

test('Codex: a rollback starts a branch', async () => {
  const rollback = agents.createCodexRecord('event_msg', { type: 'thread_rolled_back', num_turns: 1 });
  expect((await summarizeLog(formatJsonLines([...CODEX_RECORDS, rollback]))).branchTurnCounts).toEqual([
    2, 3,
  ]);
});

test('Gemini: later records replace and remove messages', async () => {
  expect(await summarizeLog(formatJsonLines(GEMINI_RECORDS))).toMatchObject({
    agentName: 'Gemini CLI',
    turns: [[1000, 'bash npm test: failed'], [1000]],
    messages: ['prompt: Fix it (image)'],
    usage: { inputTokens: 2000, outputTokens: 20, reasoningTokens: 8 },
  });
});

test.each([[CLAUDE_RECORDS], [CODEX_RECORDS], [GEMINI_RECORDS]])(
  'a log appended to itself reads as one copy, case %#',
  async (records) => {
    const text = formatJsonLines(records);
    expect(await summarizeLog(text + text)).toEqual(await summarizeLog(text));
  },
);

describe('OpenCode', () => {
  const EXPORT = formatOpenCodeExport(OPENCODE_MESSAGES);

  test.each([EXPORT, JSON.stringify(JSON.parse(EXPORT)), `\uFEFF${EXPORT.replaceAll('\n', '\r\n')}`])(
    'an export reads the same however it is saved, case %#',
    async (text) => {
      expect(await summarizeLog(text)).toEqual({
        agentName: 'OpenCode',
        skippedLines: [],
        branchTurnCounts: [2],
        turns: [[1000, 'bash npm test: failed'], [undefined]],
        messages: ['prompt: Fix it (image)'],
        summaries: ['Summary'],
        usage: { inputTokens: 2000, outputTokens: 20, reasoningTokens: 8 },
      });
    },
  );

  test('reasoning is added to the output if the total shows that it is separate', async () => {
    const response = agents.createOpenCodeResponse([], {
      tokens: { input: 100, output: 10, reasoning: 4, total: 114 },
    });
    expect((await summarizeLog(formatOpenCodeExport([response]))).usage.outputTokens).toBe(14);
  });

  test('a cut export keeps its complete messages', async () => {
    const { turns, skippedLines } = await summarizeLog(EXPORT.slice(0, -50));
    expect([turns.length, skippedLines.length]).toEqual([1, 1]);
  });
});

test.each([
  ['blank', ' \n'],
  ['notALog', 'name,age\n'],
  ['notALog', '{\n  "name": "package"\n}\n'],
  ['damaged', JSON.stringify(HEADER).slice(0, 30)],
  ['damaged', `${JSON.stringify(HEADER)}\n{"type":\n`],
  ['empty', JSON.stringify(HEADER)],
  ['notUtf8', Buffer.from('\uFEFF{"type":"session"}', 'utf16le')],
  ['compressed', Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0])],
  ['notUtf8', Buffer.from('\uFEFF\r\n{"type":"session"}', 'utf16le').swap16()],
  ['archive', 'PK\x03\x04{'],
  ['damagedArchive', Buffer.from([0x1f, 0x8b, 8])],
  ['database', 'SQLite format 3\0'],
])('a file that cannot be opened gives the reason %s, case %#', async (reason, content) => {
  await expect(readLog(new Blob([content]))).rejects.toMatchObject({ reason });
});

const createPatch = (...lines) => ({ input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') });
const EDIT = { path: 'a', edits: [{ oldText: 'x', newText: 'y' }] };

test.each([
  ['Edit', { file_path: 'a', old_string: 'x', new_string: 'y' }, 'edit', EDIT],
  ['edit', { filePath: 'a', oldString: 'x', newString: 'y' }, 'edit', EDIT],
  ['read_file', { absolute_path: 'a', limit: 5 }, 'read', { path: 'a', limit: 5 }],
  ['shell', { command: ['zsh', '-lc', 'ls | wc'] }, 'bash', { command: 'ls | wc' }],
  ['shell', { command: ['grep', 'a b'] }, 'bash', { command: "grep 'a b'" }],
  ['apply_patch', createPatch('*** Update File: a', '@@', '-x', '+y'), 'edit', EDIT],
  ['apply_patch', createPatch('*** Add File: a', '+x'), 'write', { path: 'a', content: 'x\n' }],
  [
    'apply_patch',
    createPatch('*** Add File: a', '+x', '*** Delete File: b'),
    'edit',
    {
      path: 'a, b',
      edits: [
        { oldText: '*** Add File: a', newText: '*** Add File: a\nx' },
        { oldText: '*** Delete File: b', newText: '*** Delete File: b' },
      ],
    },
  ],
  ['Task', { prompt: 'Look' }, 'Task', { prompt: 'Look' }],
])('the tool call %s maps to Pi’s tools, case %#', (name, args, expectedTool, expectedArgs) => {
  expect(convertToolCall('id', name, args)).toEqual({
    id: 'id',
    loggedTool: name === expectedTool ? undefined : name,
    tool: expectedTool,
    args: expectedArgs,
  });
});
