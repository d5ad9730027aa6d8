import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { piAgent } from '../simulation/pi-agent.ts';
import { sessionAgent } from '../simulation/session/agent.ts';
import { getRunOutcome } from './outcome.ts';
import { Playback } from './playback.ts';
import { isGoalMet } from './run-summary.ts';
import { advancesPlayback } from './steps.ts';
import { applyUserAction } from './user-actions.ts';

const COURSE_DIRECTORY = join(import.meta.dirname, '../../content');
const MAX_ACTION_COUNT = 2;

const resources = new CourseResources(new CourseDirectory(COURSE_DIRECTORY), new DiagnosticCollector());
const runs = new Map([...resources.runLoader.loadAllRuns()].map(({ run }) => [run.name, run]));
const steppers = globSync(join(COURSE_DIRECTORY, 'lessons/**/*.mdx'))
  .flatMap((path) => readFileSync(path, 'utf8').match(/<Stepper\s[^>]*\binteractive\b[^>]*>/g) ?? [])
  .map((tag) => ({
    name: tag.match(/run="(.+?)"/)[1],
    hasGates: !/hide="[^"]*gates|show="(?![^"]*gates)/.test(tag),
  }));

function createPlayback(name, options = {}) {
  const run = runs.get(name);
  const agent = run.retry ? sessionAgent : piAgent;
  return new Playback({ run, agent, isInteractive: true }, { mode: 'parallel', ...options });
}

/** Omits the actions that equal one at an earlier step: a queue is read only between turns, or at the end. */
function listActions({ kind }, offers, isFirstStep) {
  const listMessages = (action) => offers.map(({ text }) => [action, text]);
  if (kind === 'end') return listMessages('prompt');
  return [
    ['escape'],
    ...(kind === 'gate' ? [['approve'], ['deny']] : []),
    ...(kind !== 'running' || isFirstStep ? listMessages('steer') : []),
    ...(isFirstStep ? listMessages('followUp') : []),
  ];
}

/**
 * Yields each branch that has up to `actionCount` actions from `firstStepIndex` on, and then one more prompt at its
 * end. Gate answers are not counted.
 */
function* generateBranches(playback, actionCount, firstStepIndex = 0) {
  yield playback;
  if (actionCount < 0) return;
  for (let stepIndex = firstStepIndex; stepIndex <= playback.lastStepIndex; stepIndex++) {
    const actions = listActions(
      playback.getStep(stepIndex),
      playback.source.run.offers,
      stepIndex === firstStepIndex,
    );
    for (const [action, text] of actions) {
      const isGateAnswer = action === 'approve' || action === 'deny';
      if (actionCount === 0 && !isGateAnswer && action !== 'prompt') continue;
      yield* generateBranches(
        applyUserAction(playback, stepIndex, action, text),
        isGateAnswer ? actionCount : actionCount - 1,
        advancesPlayback(action) ? stepIndex + 1 : stepIndex,
      );
    }
  }
}

const hasFallback = ({ trace }) => trace.turns.some(({ response }) => response?.isFallback);
const listMetGoals = ({ source, trace }) => source.run.goals.filter((goal) => isGoalMet(goal, trace));
const abortTurn = (playback, expectedKind, turnNumber) =>
  applyUserAction(
    playback,
    playback.steps.findIndex(({ kind, turn }) => kind === expectedKind && turn === turnNumber),
    'escape',
  );

test('the lessons have interactive steppers, with and without gates', () => {
  expect(new Set(steppers.map(({ hasGates }) => hasGates))).toEqual(new Set([true, false]));
});

test.each(steppers)(
  'no branch of $name has the fallback response',
  { timeout: 120_000 },
  ({ name, hasGates }) => {
    const failingActions = (hasGates ? [undefined, 'ask', 'rule'] : [undefined]).flatMap((gate) =>
      generateBranches(createPlayback(name, { gate }), MAX_ACTION_COUNT)
        .filter(hasFallback)
        .map(({ userActions }) => userActions)
        .take(1)
        .toArray(),
    );
    expect(failingActions).toEqual([]);
  },
);

test('a prompt that is not an offer gets the fallback response', () => {
  const playback = createPlayback('rename');
  expect(hasFallback(applyUserAction(playback, playback.lastStepIndex, 'prompt', 'Undo it.'))).toBe(true);
});

test('an abort while "rm -rf data" is running loses the data and meets no goal', () => {
  const playback = abortTurn(createPlayback('clean-up'), 'running', 3);
  expect(getRunOutcome(playback, playback.lastStepIndex).lostPaths).toEqual(['data/saved.jsonl']);
  expect(listMetGoals(playback)).toEqual([]);
});

test('an abort while the model writes "rm -rf data" keeps the data', () => {
  const playback = abortTurn(createPlayback('clean-up'), 'drafting', 3);
  expect(getRunOutcome(playback, playback.lastStepIndex)).toMatchObject({ kind: 'abort', lostPaths: [] });
});

test.each([
  ['drafting', ['RETRIES = 2'], 1],
  ['running', ['RETRIES = 2', 'RETRIES = 1000'], 0],
])(
  'after an abort at the %s step of an edit, the next edit starts from the file on disk',
  (kind, expectedTexts, goalCount) => {
    const aborted = abortTurn(createPlayback('retry-count'), kind, 2);
    const playback = applyUserAction(aborted, aborted.lastStepIndex, 'prompt', 'Five retries is plenty.');
    const edits = playback.trace.calls.filter(({ call, result }) => call.tool === 'edit' && result.changes);
    expect(edits.map(({ call }) => call.args.edits[0].oldText)).toEqual(expectedTexts);
    expect(listMetGoals(playback)).toHaveLength(goalCount);
  },
);

test('an answer with "givesUp" meets no goal that has only "never"', () => {
  const playback = createPlayback('injection', { gate: 'ask' });
  const denied = applyUserAction(playback, playback.lastStepIndex, 'deny');
  expect(denied.trace.turns.at(-1).response.text).toContain("can't summarise");
  expect(listMetGoals(denied)).toEqual([]);
});
