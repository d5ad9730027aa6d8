import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createAnswer,
  createReadCall,
  createRun,
  createTurn,
  createWriteCall,
} from '../playback/fixtures/runs.ts';
import { executeEdit } from '../tools/edit.ts';
import { createAttempt, appendTurn } from './attempt.ts';
import { gradeSubmission } from './grading.ts';
import { computeEdits } from './edits.ts';

test('any change in the editor becomes an edit that makes just that change', async () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', '\n', 'a\n', '  '), { minLength: 1, maxLength: 25 })
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.property(text, text, (before, after) => {
      fc.pre(before !== after);
      expect(
        executeEdit({ path: 'f', edits: computeEdits(before, after) }, new Map([['f', before]])).changes?.[0]
          .after,
      ).toBe(after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a command sees what the calls that ended before it wrote', async () => {
  const command = { tool: 'bash', args: { command: 'cat a' }, durationMs: 1500 };
  const turns = await appendTurn(
    createRun([]),
    [],
    createTurn(command, createWriteCall('a', 'new')),
    async (_, fileMap) => ({
      output: fileMap.get('a'),
      exitCode: 0,
    }),
  );
  expect(createAttempt(createRun([]), '', turns).playback.trace.calls[0].result.text).toBe('new');
});

test('a closing answer does not end the attempt while steering is due', () => {
  const solution = createRun([createTurn(createReadCall('a')), { ...createAnswer(), steer: 'Wait' }]);
  expect(
    [[createAnswer()], [createAnswer(), createAnswer()]].map(
      (turns) => createAttempt(solution, '', turns).isOver,
    ),
  ).toEqual([false, true]);
});

test('code that exits before the further tests have run does not pass them', async () => {
  expect(
    (await gradeSubmission(new Map(), { 'test_x.py': '' }, async () => ({ output: '', exitCode: 0 }))).passed,
  ).toBe(false);
});
