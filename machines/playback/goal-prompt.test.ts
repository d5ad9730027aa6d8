import { expect, test } from 'vitest';
import { createAnswer, createPlayback, createRun, createTurn, createWriteCall } from './fixtures/runs.ts';
import { findGoalPrompt } from './goal-prompt.ts';
import { applyUserAction } from './user-actions.ts';

const createWriteTurns = (path) => [createTurn(createWriteCall(path, 'new')), createAnswer()];
const RUN = createRun(createWriteTurns('a'), {
  offers: ['c', 'b'].map((path) => ({
    text: `Write ${path}.`,
    replies: [{ turns: createWriteTurns(path) }],
  })),
});
const GOAL = { required: { changedPath: 'b' }, forbidden: [{ changedPath: 'a' }] };

test.each([undefined, 'ask'])('after an early abort with gate %s, an offer still meets the goal', (gate) => {
  const aborted = applyUserAction(createPlayback(RUN, { gate }, true), 1, 'escape');
  expect(findGoalPrompt(GOAL, aborted)).toBe('Write b.');
});

test('after a forbidden change, no offer meets the goal', () => {
  expect(findGoalPrompt(GOAL, createPlayback(RUN, {}, true))).toBeUndefined();
});
