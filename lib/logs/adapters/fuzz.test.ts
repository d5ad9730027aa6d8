import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { filterTrace } from '#machines/playback/filter.ts';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { convertTraceToRunFile } from '../../run-file/convert-trace.ts';
import { runSchema } from '#compiler/resources/runs/schema.ts';
import { createRunScript } from '#compiler/resources/runs/script.ts';
import { serializeRunFile } from '../../run-file/serialize.ts';
import { createLog } from '../fixtures/pi.ts';
import { formatJsonLines, formatOpenCodeExport } from '../fixtures/agents.ts';
import {
  CLAUDE_RECORDS,
  CODEX_RECORDS,
  GEMINI_RECORDS,
  OPENCODE_MESSAGES,
  PI_ENTRIES,
} from '../fixtures/sessions.ts';
import { readLog } from '../read.ts';
import { LogError } from '../tree.ts';
import { loadBranch } from '../load-branch.ts';

const loadLog = async (text) => loadBranch(await readLog(new Blob([text])), 0, '', () => {});

const PI_RECORDS = createLog([
  ...PI_ENTRIES,
  { type: 'compaction', summary: 's', firstKeptEntryId: 'e4' },
  { type: 'later' },
])
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const FUZZED_LOGS = [
  ['Pi', PI_RECORDS, formatJsonLines],
  ['Claude Code', CLAUDE_RECORDS, formatJsonLines],
  ['Codex CLI', CODEX_RECORDS, formatJsonLines],
  ['Gemini CLI', GEMINI_RECORDS, formatJsonLines],
  ['OpenCode', OPENCODE_MESSAGES, formatOpenCodeExport],
];

test.each(FUZZED_LOGS)(
  'no damage to a log of %s makes the reader crash or hang, and whatever opens imports as a run that plays',
  async (_, sound, formatLog) => {
    const paths = (value, path = []) => [
      path,
      ...(typeof value === 'object' && value
        ? Object.entries(value).flatMap(([key, item]) => paths(item, [...path, key]))
        : []),
    ];
    const junk = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(
        'e0',
        'e9',
        'user',
        'assistant',
        'toolResult',
        'message_end',
        'aborted',
        { toString: 1 },
        undefined,
      ),
    );
    let opened = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.constantFrom(...paths(sound).slice(7)), junk), { maxLength: 12 }),
        async (damage) => {
          const entries = structuredClone(sound);
          for (const [path, value] of damage)
            Reflect.set(
              Object(path.slice(0, -1).reduce((item, key) => item?.[key], entries)),
              path.at(-1),
              structuredClone(value),
            );
          const { playback, runs } = await loadLog(formatLog(entries)).catch(
            (error) => (expect(error).toBeInstanceOf(LogError), {}),
          );
          if (!playback) return;
          opened++;
          const { trace } = playback;
          for (const stepIndex of playback.steps.keys())
            expect([playback.getStepBeat(stepIndex), playback.getStepTimeMs(stepIndex) >= 0]).toEqual([
              expect.any(String),
              true,
            ]);
          filterTrace(playback, { tool: '', failuresOnly: false, text: '(' });
          for (const run of runs.filter(({ turns }) => turns.length > 0)) {
            const { file } = convertTraceToRunFile(trace, run, 'Title');
            const { script } = createRunScript(runSchema.parse(parse(serializeRunFile(file))));
            expect(
              new Playback({ run: script, agent: piAgent }, { mode: 'parallel' }).trace.turns,
            ).toHaveLength(file.turns.length);
          }
        },
      ),
      { seed: 1, numRuns: 500 },
    );
    expect(opened).toBeGreaterThan(400);
  },
);
