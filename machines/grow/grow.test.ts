import { describe, expect, test, vi } from 'vitest';
import { createActor, SimulatedClock } from 'xstate';
import {
  createAnswer,
  createBashCall,
  createRun,
  createTurn,
  createWriteCall,
} from '../playback/fixtures/runs.ts';
import { growMachine, getGrowPhase } from './machine.ts';
import { LOOP_PROMPT, schedulerMachine } from './scheduler.ts';

describe('the scheduler', () => {
  const EVENTS = {
    '1s': { type: 'elapse', elapsedMs: 1000 },
    queued: { type: 'queue', hasQueuedMessages: true },
    drained: { type: 'queue', hasQueuedMessages: false },
  };

  test.each([
    ['a call waits for Pi to be idle', 'call 1s 1s 1s', 'waiting', 0],
    ['it waits for pending messages too', 'call queued settled', 'waiting', 0],
    ['it counts down once Pi is free', 'call queued settled drained 1s 1s', 'countdown', 0],
    ['after three seconds it sends the prompt', 'call settled 1s 1s 1s', 'running', 1],
    ['a busy Pi sends it back to waiting', 'call settled busy 1s 1s 1s', 'waiting', 0],
    ['the countdown then starts afresh', 'call settled busy 1s 1s 1s settled 1s 1s', 'countdown', 0],
    ['a second call replaces the pending one', 'call settled 1s 1s call settled 1s 1s 1s', 'running', 1],
    ['a prompt cancels the wait', 'call prompt settled 1s 1s 1s', 'inactive', 0],
    ['a prompt cancels the countdown', 'call settled 1s prompt settled 1s 1s', 'inactive', 0],
    ['Escape cancels nothing', 'call settled 1s escape 1s 1s', 'running', 1],
    ['a run that settles without a call ends the loop', 'call settled 1s 1s 1s settled', 'inactive', 1],
  ])('%s', (_name, events, state, promptCount) => {
    const sendPrompt = vi.fn();
    const actor = createActor(schedulerMachine.provide({ actions: { sendPrompt } })).start();
    for (const type of events.split(' ')) actor.send(EVENTS[type] ?? { type });
    expect([actor.getSnapshot().value, sendPrompt.mock.calls.length]).toEqual([state, promptCount]);
  });
});

describe('the loop', () => {
  const createItem = (task, exitCode, ...turns) => ({
    task,
    run: createRun([...turns, createTurn(createBashCall('check', '', exitCode)), createAnswer()]),
  });

  function startLoop(items) {
    const clock = new SimulatedClock();
    const actor = createActor(growMachine, {
      input: { title: '', scope: '', prompt: 'Start', items },
      clock,
    }).start();
    const advance = (times) => Array.from({ length: times }, () => actor.send({ type: 'advance' }));
    const advanceClock = (ms) => Array.from({ length: ms / 100 }, () => clock.increment(100));
    return { actor, advance, advanceClock, getIterations: () => actor.getSnapshot().context.iterations };
  }

  test.each([
    ['between', [createItem('a', 0), createItem('b', 0)]],
    ['stopped', [createItem('a', 0)]],
  ])('finishRun advances one iteration to the %s phase', (expectedPhase, items) => {
    const { actor, advance, getIterations } = startLoop(items);
    advance(1);
    actor.send({ type: 'finishRun' });
    expect([getGrowPhase(actor.getSnapshot()), getIterations().length]).toEqual([expectedPhase, 1]);
  });

  test.each([
    ['done', [createItem('a', 0), createItem('b', 0)], 2],
    ['repeated', [createItem('a', 1)], 2],
    ['blocked', [createItem('a', 0), { task: 'b', blocker: 'Approval' }], 1],
    ['regressed', [createItem('a', 0), createItem('b', 1, createTurn(createWriteCall('a', 'x')))], 2],
  ])('ends as %s', (stopReason, items, count) => {
    const { actor, advance, advanceClock, getIterations } = startLoop(items);
    for (let round = 0; round < 5; round++) {
      advance(4);
      advanceClock(3000);
    }
    expect([
      getGrowPhase(actor.getSnapshot()),
      getIterations().at(-1).stopReason,
      getIterations().length,
    ]).toEqual(['stopped', stopReason, count]);
    expect(getIterations().map(({ playback }) => playback.trace.calls.at(-1).call.tool)).toEqual([
      ...Array(count - 1).fill('grow_loop'),
      'bash',
    ]);
  });

  test('starts the next run after three seconds, not counting a pause', () => {
    const { actor, advance, advanceClock, getIterations } = startLoop([
      createItem('a', 0),
      createItem('b', 0),
    ]);
    advance(4);
    advanceClock(2900);
    actor.send({ type: 'pause' });
    advanceClock(5000);
    expect(getIterations()).toHaveLength(1);
    actor.send({ type: 'resume' });
    advanceClock(100);
    expect(getIterations().map(({ playback }) => playback.trace.messages[0].text)).toEqual([
      'Start',
      LOOP_PROMPT,
    ]);
  });

  describe('Escape', () => {
    const startTwoItemLoop = () => startLoop([createItem('a', 0), createItem('b', 0)]);
    const getLastStopReason = ({ playback }) => playback.trace.turns.at(-1).response.stopReason;

    test('aborts a closing answer in progress', () => {
      const { actor, advance, getIterations } = startTwoItemLoop();
      advance(3);
      actor.send({ type: 'escape' });
      expect(getLastStopReason(getIterations()[0])).toBe('aborted');
    });

    test('leaves a finished closing answer unchanged', () => {
      const { actor, advance, getIterations } = startTwoItemLoop();
      advance(4);
      actor.send({ type: 'escape' });
      expect(getLastStopReason(getIterations()[0])).toBe('stop');
    });

    test.each([
      ['the closing answer', ['escape']],
      ['the countdown', ['advance', 'escape']],
      ['another run', ['advance', 'busy', 'escape']],
    ])('during %s does not cancel the next iteration', (_name, eventTypes) => {
      const { actor, advance, advanceClock, getIterations } = startTwoItemLoop();
      advance(3);
      for (const type of eventTypes) actor.send({ type });
      advanceClock(3000);
      expect(getIterations()).toHaveLength(2);
    });
  });
});
