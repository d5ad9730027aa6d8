import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadBranch } from '#lib/logs/load-branch.ts';
import { readLog } from '#lib/logs/read.ts';
import { getCallBeat } from '#machines/trace/calls.ts';
import { listLogs, readTruth, RECORDINGS_DIRECTORY } from './recordings.ts';
import { getHomePrefix, redactLog } from './redact.ts';
import { SUMMARY_TEXT } from './scenarios.ts';

const BEAT_BY_ACTION = { check: 'verify', slowCheck: 'verify', read: 'gather', edit: 'act' };

describe.each(listLogs(RECORDINGS_DIRECTORY))('%s', (name) => {
  const path = join(RECORDINGS_DIRECTORY, name);
  const truth = readTruth(path);
  async function loadRecording() {
    const loaded = await loadBranch(await readLog(await openAsBlob(path)), 0, name, () => {});
    return { ...loaded, turns: loaded.playback.trace.turns.filter(({ response }) => response?.text) };
  }

  test('has no skipped line or unrecognised record', async () => {
    const { log } = await loadRecording();
    expect(log.skippedLines).toEqual([]);
    expect([...log.parents.keys()].flatMap(({ unrecognizedType }) => unrecognizedType ?? [])).toEqual([]);
  });

  test('has one run for each prompt', async () => {
    const { runs } = await loadRecording();
    expect(runs.map(({ prompt }) => prompt)).toEqual(truth.prompts);
  });

  test('has each compaction, with its summary', async () => {
    const { events } = (await loadRecording()).playback.trace;
    expect(events.filter(({ type }) => type === 'compaction').map(({ summary }) => summary)).toEqual(
      Array(truth.compactionCount ?? 0).fill(expect.stringContaining(SUMMARY_TEXT)),
    );
  });

  // OpenCode deletes a rewound run, and Codex leaves it in the previous file.
  if (truth.rewoundResponses && /^(pi|claude-code)\//.test(name))
    test('has the rewound run on a second branch', async () => {
      const { runs } = await loadBranch((await loadRecording()).log, 1, name, () => {});
      expect(runs.at(-1).turns.map(({ response }) => response.text)).toEqual(
        truth.rewoundResponses.map(({ text }) => text),
      );
    });

  test('has a note if its history is in another file', async () => {
    const { notes } = (await loadRecording()).diagnosis;
    expect(notes.some(({ key }) => key === 'historyElsewhere')).toBe(truth.hasHistoryElsewhere ?? false);
  });

  if (truth.compactionCount)
    test('attributes the input outside its turns to compactions', async () => {
      const { usage, diagnosis } = await loadRecording();
      const turnTokens = truth.responses.reduce((sum, { inputTokens }) => sum + inputTokens, 0);
      expect(diagnosis.tokensBySource.compactions).toBe(usage.inputTokens - turnTokens);
    });

  test('has a note if its total leaves out a summary', async () => {
    const { notes } = (await loadRecording()).diagnosis;
    expect(notes.some(({ key }) => key === 'omittedSummaries')).toBe(name === 'claude-code/compaction.jsonl');
  });

  test('has the text, call count and tokens of each response', async () => {
    const { turns } = await loadRecording();
    expect(turns.map(({ response }) => response)).toMatchObject(
      truth.responses.map(({ text, action, scriptCalls, inputTokens, cacheReadTokens, outputTokens }) => ({
        text,
        calls: scriptCalls?.map(() => ({})) ?? (action ? [{}] : []),
        usage: { inputTokens, cacheReadTokens, outputTokens },
      })),
    );
  });

  test('classifies each check, read and edit', async () => {
    const { turns } = await loadRecording();
    for (const [index, { action }] of truth.responses.entries())
      if (action in BEAT_BY_ACTION)
        expect(getCallBeat(turns[index].calls[0].call), action).toBe(BEAT_BY_ACTION[action]);
  });

  if (truth.responses[0].scriptCalls)
    test('has the beat and outcome of each call in a script', async () => {
      const { turns } = await loadRecording();
      expect(turns[0].calls.map(({ call, result }) => [getCallBeat(call), result.isError])).toEqual(
        truth.responses[0].scriptCalls.map(({ action, isError }) => [BEAT_BY_ACTION[action], isError]),
      );
    });

  test('counts each failed check, and no interrupted one', async () => {
    const calls = truth.responses.flatMap((response) => response.scriptCalls ?? response);
    const expectedCount = calls.filter(({ action, isError }) => isError || action === 'poll').length;
    expect((await loadRecording()).patterns.failedChecks).toHaveLength(expectedCount);
  });

  test('has the outcome of each check', async () => {
    const { turns } = await loadRecording();
    for (const [index, { isError }] of truth.responses.entries())
      if (isError !== undefined) expect(turns[index].calls[0].result?.isError).toBe(isError);
    // The call that reports a background check's failure differs between agents.
    const failedCalls = turns.flatMap(({ calls }) => calls).filter(({ result }) => result?.isError);
    if (name.includes('background'))
      expect(failedCalls.map(({ call }) => getCallBeat(call))).toEqual(['verify']);
  });
});

test('redactLog omits unscripted text and the temporary home, and keeps tool output', () => {
  const record = {
    prompt: 'Fix the test.',
    newField: 'You are an agent.',
    cwd: `${getHomePrefix()}abc123/work`,
    result: { type: 'tool_result', content: '1 failed<system-reminder>Be brief.</system-reminder>' },
  };
  expect(JSON.parse(redactLog(JSON.stringify(record), 'fix.jsonl'))).toEqual({
    prompt: 'Fix the test.',
    newField: '(omitted)',
    cwd: '/home/user/work',
    result: { type: 'tool_result', content: '1 failed<system-reminder>(omitted)</system-reminder>' },
  });
});
