import { expect, test } from 'vitest';
import {
  createAnswer,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  createWriteCall,
} from './fixtures/runs.ts';
import { applyUserAction } from './user-actions.ts';

test('each sequential call of a mixed batch has its own beat', () => {
  const run = createRun([createTurn(createWriteCall('a.txt', 'a'), createReadCall('a.txt')), createAnswer()]);
  const playback = createPlayback(run, { mode: 'sequential' });
  const beats = playback.steps.flatMap(({ kind }, index) =>
    kind === 'results' ? [playback.getStepBeat(index)] : [],
  );
  expect(beats).toEqual(['act', 'gather']);
});

test('an offer that is resent after an abort resumes its reply', () => {
  const text = 'Write the file.';
  const replyTurns = [createTurn(createWriteCall('a.txt', 'a')), createAnswer('Written.')];
  const offers = [{ text, replies: [{ turns: replyTurns }] }];
  let playback = createPlayback(createRun([createAnswer()], { offers }), {}, true);
  playback = applyUserAction(playback, playback.lastStepIndex, 'prompt', text);
  const draftingIndex = playback.steps.findIndex(({ kind, turn }) => kind === 'drafting' && turn === 2);
  playback = applyUserAction(playback, draftingIndex, 'escape');
  playback = applyUserAction(playback, playback.lastStepIndex, 'prompt', text);
  expect(playback.trace.turns.at(-1)?.response?.text).toBe('Written.');
});

test('the first 10 steps of an infinite run extend its playback twice', () => {
  let playback = createPlayback(createRun([], { repeat: [createTurn(createReadCall('a'))] }));
  let extensionCount = 0;
  for (let stepIndex = 1; stepIndex <= 10; stepIndex++) {
    const extended = playback.extendThrough(stepIndex);
    if (extended !== playback) extensionCount++;
    playback = extended;
  }
  expect(extensionCount).toBe(2);
});
