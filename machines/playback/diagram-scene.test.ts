import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDiagramScene, getLaneBar } from './diagram-scene.ts';
import {
  createAnswer,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  runArbitrary,
} from './fixtures/runs.ts';
import { computePlayhead } from './playhead.ts';

test('during Play the playhead only advances, and its time lies between the events on either side of it', async () => {
  const modeArbitrary = fc.constantFrom('parallel', 'sequential');
  await fc.assert(
    fc.property(runArbitrary, modeArbitrary, fc.boolean(), (run, mode, isInteractive) => {
      const playback = createPlayback(run, { mode }, isInteractive);
      const { events } = playback.trace;
      for (let stepIndex = 0; stepIndex < playback.lastStepIndex; stepIndex++) {
        let previous = { eventCount: playback.getStep(stepIndex).eventCount, timeMs: 0 };
        for (
          let elapsedMs = 0, playhead;
          (playhead = computePlayhead(playback, stepIndex, elapsedMs));
          elapsedMs += 170
        ) {
          const { eventCount, timeMs } = playhead;
          const times = [previous.timeMs, timeMs, events[eventCount].timeMs];
          const counts = [previous.eventCount, eventCount, playback.getStep(stepIndex + 1).eventCount - 1];
          expect([times, counts]).toEqual([times, counts].map((values) => values.toSorted((a, b) => a - b)));
          expect(timeMs).toBeGreaterThanOrEqual(events[eventCount - 1].timeMs);
          const { line, batch } = createDiagramScene(
            playback,
            eventCount,
            playback.getTurnNumber(stepIndex, eventCount),
          );
          expect(line).toBeDefined();
          expect(batch).toEqual(
            playback.trace.turns.findLast(({ responded }) => responded.index < eventCount)?.calls ?? [],
          );
          previous = playhead;
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  ['parallel', [0, 0]],
  ['sequential', [0, 0.75]],
])('in %s mode, the bars of a batch start at %j', (mode, expected) => {
  const run = createRun([createTurn(createReadCall('a', 300), createReadCall('b', 100)), createAnswer()]);
  const playback = createPlayback(run, { mode });
  const { calls } = playback.trace;
  expect(calls.map((record) => getLaneBar(record, calls, Infinity).offset)).toEqual(expected);
});
