import { cpSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { BUILT_IN_TOKENS_BY_AGENT } from '#lib/logs/diagnosis/system-prompt-finding.ts';
import { createDirectoryReport } from '../../cli/commands/analyze-directory.ts';
import { createLogReport } from '../../cli/log-report.ts';
import { listLogs, readTruth, RECORDINGS_DIRECTORY } from './recordings.ts';

const names = listLogs(RECORDINGS_DIRECTORY);
const sumTokens = (responses) => ({
  inputTokens: responses.reduce((sum, { inputTokens }) => sum + inputTokens, 0),
  outputTokens: responses.reduce((sum, { outputTokens }) => sum + outputTokens, 0),
});

describe.each(names.filter((name) => name.includes('/subagent')))('%s', (name) => {
  const path = join(RECORDINGS_DIRECTORY, name);
  const { responses, subagentResponses, files = [] } = readTruth(path);
  const usage = sumTokens([...responses, ...subagentResponses]);

  test('has the session’s own tokens and the total', async () => {
    expect(await createLogReport(path, 1)).toMatchObject({ usage, ownUsage: sumTokens(responses) });
  });

  // Pi records a subagent in its parent's log.
  if (files.length < 2) return;

  test('has the subagent at the call that started it', async () => {
    const turn = responses.findIndex(({ action }) => action === 'delegate') + 1;
    const { subagents } = await createLogReport(path, 1);
    expect(subagents).toMatchObject([{ turn, ownUsage: sumTokens(subagentResponses) }]);
  });

  test('is one session of its directory', async () => {
    expect(await createDirectoryReport(dirname(path))).toMatchObject({
      sessions: [{ usage }],
      skippedFiles: [],
    });
  });

  test('says where the subagent’s log is if it is missing', async () => {
    const copyPath = join(createTempDirectory({}), basename(path));
    cpSync(path, copyPath);
    const { notes, subagents } = await createLogReport(copyPath, 1);
    expect(notes).toContain('The token totals leave out one subagent.');
    expect(subagents[0].location).toContain(files[1].match(/\w+(?=\.jsonl?$)/)[0]);
  });
});

test('a Codex subagent is found in the next day’s directory', async () => {
  const path = join(
    RECORDINGS_DIRECTORY,
    names.find((name) => name.startsWith('codex/subagent')),
  );
  const directory = createTempDirectory({});
  const startMs = Date.parse(basename(path).match(/\d{4}-\d\d-\d\d/)[0]);
  const [parentPath] = readTruth(path).files.map((file, dayIndex) => {
    const date = new Date(startMs + dayIndex * 86_400_000).toJSON().slice(0, 10);
    const copyPath = join(directory, ...date.split('-'), basename(file));
    mkdirSync(dirname(copyPath), { recursive: true });
    cpSync(join(RECORDINGS_DIRECTORY, 'codex', file), copyPath);
    return copyPath;
  });
  expect((await createLogReport(parentPath, 1)).subagents).toMatchObject([{ turnCount: 2 }]);
});

test.each(names.filter((name) => name.includes('/fix.')))(
  'the built-in prompt size covers the first request of %s',
  async (name) => {
    const path = join(RECORDINGS_DIRECTORY, name);
    const { agent } = await createLogReport(path, 1);
    const ratio = BUILT_IN_TOKENS_BY_AGENT.get(agent) / readTruth(path).responses[0].inputTokens;
    expect(ratio).toBeGreaterThan(0.9);
  },
);
