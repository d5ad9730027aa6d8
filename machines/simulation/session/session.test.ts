import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnswer, createReadCall, createRun, createTurn } from '../../playback/fixtures/runs.ts';
import { getRunOutcome } from '../../playback/outcome.ts';
import { Playback } from '../../playback/playback.ts';
import { applyUserAction } from '../../playback/user-actions.ts';
import { sessionAgent } from './agent.ts';
import { PROVIDER_ERRORS } from './provider-errors.ts';

const COMPACTION = {
  contextWindowTokens: 1e6,
  reserveTokens: 1,
  keepRecentTokens: 1,
  summaries: ['Summary.'],
};
const READ_TURN = createTurn(createReadCall('a'));

const createErrorTurn = (name) => ({
  ...createTurn(),
  stopReason: 'error',
  error: PROVIDER_ERRORS[name].message,
});
const createPlayback = (turns, isInteractive = true) =>
  new Playback(
    { run: createRun(turns, { compaction: COMPACTION }), agent: sessionAgent, isInteractive },
    { mode: 'parallel' },
  );
const listStepKinds = ({ steps }) => steps.map(({ kind }) => kind);
const listOutcomes = (playback) =>
  playback.steps.flatMap((_, index) => getRunOutcome(playback, index)?.kind ?? []);
const listErrors = ({ trace }) => trace.turns.map(({ response }) => response.error);
const applyDuringRecovery = (playback, action, text) =>
  applyUserAction(playback, listStepKinds(playback).indexOf('recovery'), action, text);

test.each([
  [true, ['prompt', 'recovery', 'drafting', 'end']],
  [false, ['prompt', 'recovery', 'end']],
])('a backoff is one step and has no outcome (interactive: %s)', (isInteractive, expectedKinds) => {
  const playback = createPlayback([createErrorTurn('overload'), createAnswer()], isInteractive);
  expect(listStepKinds(playback)).toEqual(expectedKinds);
  expect(listOutcomes(playback)).toEqual(['finished']);
});

test('a backoff keeps the beat of the preceding tool call', () => {
  const playback = createPlayback([READ_TURN, createErrorTurn('server'), createAnswer()], false);
  expect(playback.getStepBeat(2)).toBe('gather');
});

test('Escape during a backoff has the outcome abort', () => {
  const playback = applyDuringRecovery(
    createPlayback([createErrorTurn('overload'), createAnswer()]),
    'escape',
  );
  expect(listOutcomes(playback)).toEqual(['abort']);
});

test('a permanent error repeats for a later prompt', () => {
  const playback = createPlayback([createErrorTurn('authentication')]);
  const prompted = applyUserAction(playback, playback.lastStepIndex, 'prompt', 'Continue.');
  expect(listOutcomes(prompted)).toEqual(['failure', 'failure']);
});

test('an overflow repeats after its compaction is cancelled', () => {
  const cancelled = applyDuringRecovery(
    createPlayback([READ_TURN, createErrorTurn('overflow'), createAnswer()]),
    'escape',
  );
  const prompted = applyUserAction(cancelled, cancelled.lastStepIndex, 'prompt', 'Continue.');
  const { message } = PROVIDER_ERRORS.overflow;
  expect(listErrors(prompted)).toEqual([undefined, message, message, undefined]);
});

test('for any errors and actions, the run ends, and only a prompt follows an ending', async () => {
  const turnArbitrary = fc.constantFrom(READ_TURN, ...Object.keys(PROVIDER_ERRORS).map(createErrorTurn));
  const actionArbitrary = fc.tuple(fc.nat(20), fc.constantFrom('steer', 'followUp', 'escape'));
  const property = fc.property(
    fc.array(turnArbitrary),
    fc.array(actionArbitrary, { maxLength: 3 }),
    (turns, actions) => {
      let playback = createPlayback([...turns, createAnswer()]);
      for (const [offset, action] of actions) {
        const stepIndex = offset % playback.steps.length;
        const isIdle = playback.getStep(stepIndex).kind === 'end';
        playback = applyUserAction(playback, stepIndex, isIdle ? 'prompt' : action, 'Text.');
      }
      expect(playback.hasEnded).toBe(true);
      expect(listStepKinds(playback).join(' ')).not.toMatch(/end (?!prompt)/);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 150 });
});
