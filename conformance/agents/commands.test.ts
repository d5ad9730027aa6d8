import { cpSync, globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { runAnalyzeCommand } from '../../cli/commands/analyze.ts';
import { runImportCommand } from '../../cli/commands/import.ts';
import { getExpectedUsage, listLogs, readTruth, RECORDINGS_DIRECTORY } from './recordings.ts';

async function captureOutput(runCommand) {
  using log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await runCommand();
  return log.mock.calls.join('\n');
}

describe.each(listLogs(RECORDINGS_DIRECTORY))('%s', (name) => {
  const truth = readTruth(join(RECORDINGS_DIRECTORY, name));
  const expectedUsage = getExpectedUsage(name);

  /** The copy has no subagent's log beside it. */
  function copyLog() {
    const path = join(createTempDirectory({}), basename(name));
    cpSync(join(RECORDINGS_DIRECTORY, name), path);
    return path;
  }

  test('analyze --json has the turn count and the tokens', async () => {
    const report = JSON.parse(await captureOutput(() => runAnalyzeCommand(copyLog(), { json: true })));
    expect(report).toMatchObject({ turnCount: truth.responses.length, usage: expectedUsage });
    expect(report.toolCallCount).toBe(
      truth.responses.flatMap(({ action, scriptCalls }) => scriptCalls ?? action ?? []).length,
    );
  });

  test('import --list has the tokens', async () => {
    const options = { list: true, mask: false };
    const output = await captureOutput(() => runImportCommand(copyLog(), createTempDirectory({}), options));
    expect(output.replaceAll(',', '')).toContain(
      `input tokens: ${expectedUsage.inputTokens}; output tokens: ${expectedUsage.outputTokens}`,
    );
  });

  test('import writes the prompts, responses, outcomes and queued messages', async () => {
    const [path, directory] = [copyLog(), createTempDirectory({})];
    for (let run = 1; run <= truth.prompts.length; run++)
      await captureOutput(() => runImportCommand(path, directory, { run, name: `run-${run}`, mask: true }));
    const runs = globSync(join(directory, 'runs/*'))
      .toSorted()
      .map((file) => parse(readFileSync(file, 'utf8')));
    const turns = runs.flatMap((run) => run.turns);
    expect(runs.map(({ prompt }) => prompt)).toEqual(truth.prompts);
    expect(turns.map(({ say }) => say)).toEqual(truth.responses.map(({ text }) => text));
    for (const [index, { isError }] of truth.responses.entries()) {
      expect(turns[index].steer).toBe(truth.responses[index - 1]?.queuedMessage);
      if (isError !== undefined) expect(turns[index].calls[0].exit).toBe(isError ? 1 : undefined);
    }
  });
});
