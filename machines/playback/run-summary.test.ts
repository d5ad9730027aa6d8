import { expect, test } from 'vitest';
import { createAnswer, createPlayback, createReadCall, createRun, createTurn } from './fixtures/runs.ts';
import { isGoalMet } from './run-summary.ts';
import { applyUserAction } from './user-actions.ts';

const READ_TURN = createTurn(createReadCall('a'));
const RUN = createRun([READ_TURN, READ_TURN, createAnswer()]);
const isMet = ({ trace }) => isGoalMet({ forbidden: [{ changedPath: 'b' }] }, trace);
const abortAt = (stepIndex) => applyUserAction(createPlayback(RUN, {}, true), stepIndex, 'escape');

test('a closing answer meets a goal that only forbids', () => {
  expect(isMet(createPlayback(RUN))).toBe(true);
});

test.each(['drafting', 'running'])('an abort while %s does not meet it', (kind) => {
  const stepIndex = createPlayback(RUN, {}, true).steps.findIndex((step) => step.kind === kind);
  expect(isMet(abortAt(stepIndex))).toBe(false);
});

test('a prompt without a reply after an abort does not meet it', () => {
  const aborted = abortAt(1);
  expect(isMet(applyUserAction(aborted, aborted.lastStepIndex, 'prompt', 'Hello.'))).toBe(false);
});

test('a guard does not meet it', () => {
  expect(isMet(createPlayback(RUN, { maxTurns: 1 }))).toBe(false);
});

test('a failed model call does not meet it', () => {
  expect(isMet(createPlayback(createRun([{ ...createAnswer(), stopReason: 'error' }])))).toBe(false);
});
