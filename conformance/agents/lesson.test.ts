import { openAsBlob, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadBranch } from '#lib/logs/load-branch.ts';
import { readLog } from '#lib/logs/read.ts';
import { convertTraceToRunFile } from '#lib/run-file/convert-trace.ts';
import { serializeRunFile } from '#lib/run-file/serialize.ts';
import { readTruth, RECORDINGS_DIRECTORY } from './recordings.ts';

const CONTENT_DIRECTORY = join(import.meta.dirname, '../../content');
const LESSON = readFileSync(join(CONTENT_DIRECTORY, 'lessons/6-real-agents/2-other-agents.mdx'), 'utf8');

describe.each([
  ['claude-code', 'Claude Code'],
  ['codex', 'Codex'],
  ['pi', 'Pi'],
])('the lesson other-agents, for %s', (agentId, agentName) => {
  const getLogPath = (scenario) => join(RECORDINGS_DIRECTORY, agentId, `${scenario}.jsonl`);

  describe.each(['fix', 'interrupt'])('%s', (scenario) => {
    const logPath = getLogPath(scenario);
    const runPath = join(CONTENT_DIRECTORY, `runs/other-agents/${agentId}-${scenario}.yaml`);
    const { note, turns: annotatedTurns } = parse(readFileSync(runPath, 'utf8'));

    // After a new recording, `vitest run --update` imports it again and keeps the notes.
    test("shows the recording's first run and version", async () => {
      const { playback, runs } = await loadBranch(await readLog(await openAsBlob(logPath)), 0, '', () => {});
      const title = `${agentName} ${readTruth(logPath).version}, scripted model`;
      const { file } = convertTraceToRunFile(playback.trace, runs[0], title);
      const turns = file.turns.map((turn, index) => ({ ...turn, note: annotatedTurns[index]?.note }));
      await expect(serializeRunFile({ ...file, turns, note })).toMatchFileSnapshot(runPath);
      expect(LESSON).toContain(`<Stepper run="${agentId}-${scenario}"`);
    });

    test('quotes only recorded text in its notes', () => {
      const log = readFileSync(logPath, 'utf8');
      for (const turn of annotatedTurns)
        for (const [, quote] of turn.note.matchAll(/`(.+?)`/g)) expect(log).toContain(quote);
    });
  });

  test("shows the edit's recorded arguments", () => {
    const [, language, code] = new RegExp(`\`{3}(\\w+) title="${agentName}:.*?\n(.*?)\n\`{3}`, 's').exec(
      LESSON,
    );
    // Codex logs its arguments as JSON inside a JSON string.
    const serializedArguments =
      language === 'json' ? JSON.stringify(JSON.parse(code)) : JSON.stringify(JSON.stringify({ cmd: code }));
    expect(readFileSync(getLogPath('fix'), 'utf8')).toContain(serializedArguments);
  });
});
