import { expect, test } from 'vitest';
import { createPlayback } from '#machines/playback/fixtures/runs.ts';
import { loadTestCourse } from '../../course/fixtures/courses.ts';

test("a turn's beat is inferred from its shell command", async () => {
  const turns = ['ls && cat a.py', 'rm -rf build', 'npx eslint .'].map((bash) => ({
    calls: [{ bash, output: '' }],
  }));
  const { pages } = await loadTestCourse({
    'one.mdx': '<Stepper run="lint" />',
    'runs/lint.yaml': JSON.stringify({ title: 'Lint', prompt: 'Go', turns: [...turns, { say: 'Done' }] }),
  });
  const playback = createPlayback(pages[0].widgets.Stepper.lint.run);
  expect([1, 2, 3].map((turnNumber) => playback.getTurnBeat(turnNumber))).toEqual([
    'gather',
    'act',
    'verify',
  ]);
});
