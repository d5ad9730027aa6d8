import { expect, test } from 'vitest';
import {
  createAnswer,
  createBashCall,
  createPlayback,
  createRun,
  createTurn,
} from '#machines/playback/fixtures/runs.ts';
import { describeStop, getStepCaption } from './labels.ts';

const getKey = (key) => key;

test.each([
  ['logEnd', 'atLoggedEnd'],
  ['steps', 'stoppedBy'],
])('describeStop describes %s with the string %s', (stoppedBy, expectedKey) => {
  expect(describeStop(stoppedBy, getKey)).toBe(expectedKey);
});

test.each([
  [{ turnsBefore: 2, turnsAfter: 0 }, createAnswer(), ['atExcerptStart', 'atEnd']],
  [{ turnsBefore: 0, turnsAfter: 2 }, createAnswer(), ['atPrompt', 'atExcerptEnd']],
  [{ turnsBefore: 0, turnsAfter: 2 }, createTurn(createBashCall('ls')), ['atPrompt', 'atExcerptEnd']],
])('the excerpt %o starts and ends only where its run does', (excerpt, turn, expectedKeys) => {
  const playback = createPlayback(createRun([turn], { origin: 'captured', excerpt }));
  expect(playback.steps.map((_, index) => getStepCaption(playback, index, getKey))).toEqual(expectedKeys);
  expect(playback.hasEnded).toBe(true);
});
