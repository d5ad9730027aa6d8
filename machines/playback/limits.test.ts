import { expect, test } from 'vitest';
import { createAnswer, createReadCall, createRun, createTurn } from './fixtures/runs.ts';
import { createLimitedPlayback, isSolved, listInputTokenCounts } from './limits.ts';
import { summarizeRun } from './run-summary.ts';

const turn = createTurn(createReadCall('a'));

// The labs simulate one run under the highest limit, and derive the result under each lower limit from it.
test.each([1, 2, 3, 4])('a limit of %i turns truncates the prompt sizes of a longer run', (maxTurns) => {
  const run = createRun([], { repeat: [turn] });
  const longerTokenCounts = listInputTokenCounts(createLimitedPlayback(run, { maxTurns: 6 }));
  expect(listInputTokenCounts(createLimitedPlayback(run, { maxTurns }))).toEqual(
    longerTokenCounts.slice(0, maxTurns),
  );
});

test("the input token counts sum to the run summary's inputTokens", () => {
  const playback = createLimitedPlayback(createRun([turn, turn, createAnswer()]));
  const totalTokens = listInputTokenCounts(playback).reduce((total, count) => total + count);
  expect(totalTokens).toBeGreaterThan(0);
  expect(totalTokens).toBe(summarizeRun(playback).inputTokens);
});

test.each([
  [2, false],
  [3, true],
])('under a limit of %i turns, isSolved is %s for a run of 3 turns', (maxTurns, expected) => {
  const run = createRun([turn, turn, createAnswer()]);
  expect(isSolved(createLimitedPlayback(run, { maxTurns }))).toBe(expected);
});
