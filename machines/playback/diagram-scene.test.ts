import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDiagramScene } from './diagram-scene.ts';
import {
  createAnswer,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  runArbitrary,
} from './fixtures/runs.ts';
import { StepTimeline } from './step-timeline.ts';

const createScene = (playback, stepIndex) =>
  createDiagramScene(playback, stepIndex, new StepTimeline(playback, stepIndex));
const isLasting = ({ endMs }) => endMs === undefined;

test('every step ends with one active line, and with one status per call that agrees with the trace', async () => {
  await fc.assert(
    fc.property(
      runArbitrary,
      fc.constantFrom('parallel', 'sequential'),
      fc.boolean(),
      (run, mode, isInteractive) => {
        const playback = createPlayback(run, { mode }, isInteractive);
        playback.steps.forEach(({ eventCount }, stepIndex) => {
          const { lines, lanes } = createScene(playback, stepIndex);
          expect(lines.filter(isLasting)).toHaveLength(1);
          for (const { record, statuses } of lanes) {
            const expected =
              record.ended.index < eventCount
                ? 'finished'
                : record.executed.index < eventCount
                  ? 'running'
                  : 'waiting';
            expect(statuses.filter(isLasting).map(({ status }) => status)).toEqual([expected]);
          }
        });
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ['parallel', [0, 0]],
  ['sequential', [0, 0.75]],
])('in %s mode, the bars of a batch start at %j', (mode, expected) => {
  const run = createRun([createTurn(createReadCall('a', 300), createReadCall('b', 100)), createAnswer()]);
  const playback = createPlayback(run, { mode });
  expect(createScene(playback, playback.lastStepIndex - 1).lanes.map(({ bar }) => bar.offset)).toEqual(
    expected,
  );
});
