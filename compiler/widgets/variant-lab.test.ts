import { expect, test } from 'vitest';
import { createLimitedPlayback } from '#machines/playback/limits.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { loadTestCourse } from '../course/fixtures/courses.ts';

const createRun = (settings) =>
  `title: Ask\nagent: clerk\n${settings}\nprompt: Go\nturns:\n  - calls:\n      - search: pears\n  - say: Done\n`;
const FILES = {
  'agents/clerk.yaml': 'system: Answer.\nfacts: [Apples are red.]\n',
  'runs/default.yaml': createRun(''),
  'runs/short.yaml': createRun('noResult: None'),
  'runs/short-copy.yaml': createRun('noResult: None'),
  'runs/short-stop.yaml': createRun('noResult: None\ninstruction: Stop after one search.'),
  'runs/long.yaml': createRun('noResult: Try one word'),
};

async function simulateRun(name) {
  const { embeds } = await loadTestCourse({ ...FILES, 'one.mdx': `<Stepper run="${name}" />` });
  return createLimitedPlayback(embeds[0].run);
}

test('search returns noResult when no fact matches', async () => {
  expect((await simulateRun('long')).trace.calls[0].result.text).toBe('Try one word');
});

test('instruction adds to the input tokens', async () => {
  const { inputTokens } = summarizeRun(await simulateRun('short'));
  expect(summarizeRun(await simulateRun('short-stop')).inputTokens).toBeGreaterThan(inputTokens);
});

test.each([
  ['short, default', 'Run "default" has no "noResult".'],
  ['short, short-copy', '2 runs have noResult "None" and no instruction.'],
  [
    'short, short-stop, long',
    '0 runs have noResult "Try one word" and instruction "Stop after one search.".',
  ],
])('VariantLab rejects runs="%s"', async (runs, expectedMessage) => {
  const { diagnostics } = await loadTestCourse({ ...FILES, 'one.mdx': `<VariantLab runs="${runs}" />` });
  expect(diagnostics.errors.map(({ message }) => message)).toContain(expectedMessage);
});
