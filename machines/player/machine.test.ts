import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createActor, SimulatedClock } from 'xstate';
import { getQueuedMessages } from '../trace/trace.ts';
import {
  createAnswer,
  runArbitrary,
  createBashCall,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  createWriteCall,
} from '../playback/fixtures/runs.ts';
import { getPlayerLink, serializePlayerState, parsePlayerState } from './url-codec.ts';
import { PLAY_TICK_MS, playerMachine } from './machine.ts';
import { isGoalMet, summarizeRun } from '../playback/run-summary.ts';

const SEEDED = { seed: 1, numRuns: 150 };

function startPlayer(playback, clock?) {
  const actor = createActor(playerMachine, {
    input: { playback, view: 'transcript' },
    ...(clock && { clock }),
  }).start();
  return {
    send: actor.send,
    getContext: () => actor.getSnapshot().context,
    isPlaying: () => actor.getSnapshot().matches('playing'),
  };
}

const getVisibleState = ({ playback, stepIndex }) => ({
  stepIndex,
  events: playback.trace.events.slice(0, playback.getStep(stepIndex).eventCount),
});

/** Sequences of learner actions. A message to an idle agent is a prompt, as in the editor. */
const actionsArbitrary = fc.array(
  fc.constantFrom('next', 'next', 'next', 'back', 'steer', 'followUp', 'dequeue', 'escape', 'mode'),
  { maxLength: 25 },
);

function applyActions(run, actions) {
  const player = startPlayer(createPlayback(run, {}, true));
  actions.forEach((action, index) => {
    const { playback, stepIndex } = player.getContext();
    const isIdle = playback.getStep(stepIndex).kind === 'end';
    if (action === 'next' || action === 'back') player.send({ type: action });
    else if (action === 'mode')
      player.send({
        type: 'setOptions',
        options: { mode: playback.options.mode === 'parallel' ? 'sequential' : 'parallel' },
      });
    else if (action === 'steer' || action === 'followUp')
      player.send({ type: 'userAction', action: isIdle ? 'prompt' : action, text: `a*b&c ${index}` });
    else if (!isIdle) player.send({ type: 'userAction', action });
  });
  return player;
}

test('Back then Next changes nothing', async () => {
  await fc.assert(
    fc.property(runArbitrary, actionsArbitrary, (run, actions) => {
      const player = applyActions(run, [...actions, 'next']);
      const before = getVisibleState(player.getContext());
      player.send({ type: 'back' });
      player.send({ type: 'next' });
      expect(getVisibleState(player.getContext())).toEqual(before);
    }),
    SEEDED,
  );
});

test('a link reproduces any attempt', async () => {
  await fc.assert(
    fc.property(runArbitrary, actionsArbitrary, (run, actions) => {
      const context = applyActions(run, actions).getContext();
      const link = serializePlayerState('id', {
        ...context,
        options: context.playback.options,
        userActions: context.playback.userActions,
      });
      const other = startPlayer(createPlayback(run, {}, true));
      other.send({
        type: 'open',
        state: parsePlayerState(link, 'id', {
          stepIndex: 0,
          view: 'transcript',
          options: { mode: 'parallel' },
          userActions: [],
        }),
      });
      expect(getVisibleState(other.getContext())).toEqual(getVisibleState(context));
    }),
    SEEDED,
  );
});

test('a message is in its queue at the step where it was sent', async () => {
  await fc.assert(
    fc.property(runArbitrary, actionsArbitrary, (run, actions) => {
      const player = applyActions(run, actions);
      fc.pre(player.getContext().playback.getStep(player.getContext().stepIndex).kind !== 'end');
      player.send({ type: 'userAction', action: 'followUp', text: 'mine' });
      const { playback, stepIndex } = player.getContext();
      expect(
        getQueuedMessages(playback.trace, playback.getStep(stepIndex).eventCount).map(
          ({ message }) => message.text,
        ),
      ).toContain('mine');
    }),
    SEEDED,
  );
});

test('any fragment opens some step', async () => {
  const userAction = fc.tuple(
    fc.constantFrom('prompt', 'steer', 'escape', 'approve', 'x'),
    fc.constantFrom('turn_start:1', 'agent_end:1', 'before_prompt', 'tool_run:1.1', ''),
    fc.constantFrom('', '1', '-1'),
  );
  await fc.assert(
    fc.property(
      runArbitrary,
      fc.oneof(fc.integer(), fc.string()),
      fc.array(userAction),
      fc.constantFrom('ask', 'rule', ''),
      (run, step, userActions, gate) => {
        const fragment = `#run=id&step=${step}&gate=${gate}${userActions.map((parts) => `&do=${parts.join('*')}`).join('')}`;
        const player = startPlayer(createPlayback(run, {}, true));
        player.send({
          type: 'open',
          state: parsePlayerState(fragment, 'id', {
            stepIndex: 0,
            view: 'table',
            options: { mode: 'parallel' },
            userActions: [],
          }),
        });
        expect(player.getContext().playback.steps[player.getContext().stepIndex]).toBeDefined();
      },
    ),
    SEEDED,
  );
});

test('the toggle keeps the learner at the same call', () => {
  const player = startPlayer(
    createPlayback(
      createRun([
        createTurn(createReadCall('a'), createReadCall('b')),
        createTurn(createBashCall('pytest')),
        createAnswer(),
      ]),
    ),
  );
  player.send({ type: 'seek', stepIndex: 1, callId: '1.1' });
  player.send({ type: 'setOptions', options: { mode: 'sequential' } });
  expect(player.getContext().stepIndex).toBe(1);
  player.send({ type: 'seek', stepIndex: 3 });
  player.send({ type: 'setOptions', options: { mode: 'parallel' } });
  expect(player.getContext().stepIndex).toBe(2);
});

function startPlaying() {
  const clock = new SimulatedClock();
  const player = startPlayer(
    createPlayback(createRun([createTurn(createReadCall('a', 1000)), createAnswer()])),
    clock,
  );
  player.send({ type: 'play' });
  const tick = (count) => Array.from({ length: count }, () => clock.increment(PLAY_TICK_MS));
  return { ...player, tick };
}

test('Play follows virtual time, reaches a step only at its last event, and pauses at the end', () => {
  const { tick, getContext, isPlaying } = startPlaying();
  tick(12);
  expect(getContext()).toMatchObject({ stepIndex: 0, playhead: { timeMs: 600 } });
  tick(5);
  expect(getContext()).toMatchObject({ stepIndex: 1, playhead: undefined });
  tick(50);
  expect([getContext().stepIndex, isPlaying()]).toEqual([2, false]);
});

test.each([
  ['next', 1],
  ['back', 0],
])('between two steps, Pause holds the playhead and %s goes to step index %i at once', (type, stepIndex) => {
  const { tick, send, getContext } = startPlaying();
  tick(12);
  send({ type: 'pause' });
  tick(50);
  expect(getContext().playhead.timeMs).toBe(600);
  send({ type });
  expect(getContext()).toMatchObject({ stepIndex, playhead: undefined });
});

test('a link keeps the format of the Request view', () => {
  const player = startPlayer(createPlayback(createRun([createAnswer()])));
  player.send({ type: 'setRequestFormat', requestFormat: 'openai' });
  const state = parsePlayerState(getPlayerLink('id', player.getContext()), 'id', { options: {} });
  expect(state.requestFormat).toBe('openai');
});

test('goals and outcomes come from the trace', () => {
  const playback = createPlayback(
    createRun([
      createTurn(createWriteCall('a', 'new\n')),
      createTurn(createBashCall('pytest', '1 passed')),
      createAnswer(),
    ]),
  );
  expect(summarizeRun(playback)).toMatchObject({
    turnCount: 3,
    callCount: 2,
    changedFileCount: 1,
    addedLineCount: 1,
    removedLineCount: 1,
    tests: '1 passed',
  });
  const goals = [
    { required: { passingCommand: 'pytest' }, prerequisite: { changedPath: 'a' } },
    { required: { changedPath: 'a' }, prerequisite: { passingCommand: 'pytest' } },
    { forbidden: [{ changedPath: 'a', containedText: 'new' }] },
  ];
  expect(goals.map((goal) => isGoalMet(goal, playback.trace))).toEqual([true, false, false]);
});

test('messages that a script holds open the turns that it names', () => {
  const { trace } = createPlayback(
    createRun([
      createTurn(createReadCall('a')),
      { ...createAnswer(), steer: 'Now' },
      { ...createAnswer(), followUp: 'Later' },
    ]),
  );
  expect(
    [...trace.deliveries.values()].map(({ message, delivered }) => [message.via, delivered.turn]),
  ).toEqual([
    ['prompt', 1],
    ['steer', 2],
    ['followUp', 3],
  ]);
  expect(trace.turns.flatMap(({ response }) => response.unansweredMessageIds)).toEqual([]);
});

test.each([
  [true, 0],
  [false, 3],
])('with isShared %s, retry goes to step index %i', (isShared, expectedIndex) => {
  const playback = createPlayback(createRun([createTurn(createReadCall('a')), createAnswer()]), {}, true);
  const actor = createActor(playerMachine, { input: { playback, view: 'transcript', stepIndex: 3 } }).start();
  actor.send({ type: 'userAction', action: 'steer', text: 'Stop.' });
  const { options, userActions } = actor.getSnapshot().context.playback;
  actor.send({ type: 'open', state: { options, userActions, stepIndex: 4, view: 'transcript' }, isShared });
  actor.send({ type: 'retry' });
  expect(actor.getSnapshot().context.stepIndex).toBe(expectedIndex);
});
