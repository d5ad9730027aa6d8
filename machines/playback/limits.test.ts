import { expect, test } from 'vitest';
import { createAnswer, createReadCall, createRun, createTurn } from './fixtures/runs.ts';
import { countPromptWords, createLimitedPlayback, isSolved } from './limits.ts';

const turn = createTurn(createReadCall('a'));

// The labs simulate one run under the highest limit, and derive the result under each lower limit from it.
test.each([1, 2, 3, 4])('a limit of %i turns truncates the prompt sizes of a longer run', (maxTurns) => {
  const run = createRun([], { repeat: [turn] });
  const longerWordCounts = countPromptWords(createLimitedPlayback(run, { maxTurns: 6 }));
  expect(countPromptWords(createLimitedPlayback(run, { maxTurns }))).toEqual(
    longerWordCounts.slice(0, maxTurns),
  );
});

test.each([
  [2, false],
  [3, true],
])('under a limit of %i turns, isSolved is %s for a run of 3 turns', (maxTurns, expected) => {
  const run = createRun([turn, turn, createAnswer()]);
  expect(isSolved(createLimitedPlayback(run, { maxTurns }))).toBe(expected);
});
