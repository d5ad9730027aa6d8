import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySetup, createAttempt, getExerciseSetup } from '#machines/practice/attempt.ts';
import { MAX_REPLACED_CONTENT_LENGTH } from '#machines/practice/replaced-contents.ts';
import { fromStoredTurns, pinSetup, saveTurns, saveVerdict, toStoredTurns } from './exercise-attempt.ts';
import { openStore } from './fixtures/store.ts';
import { listVersions } from './versions.ts';

const KEY = 'exercise:l/e';
const SOLUTION = {
  name: 's',
  title: 'S',
  origin: 'authored',
  prompt: 'Fix',
  files: { a: 'old\n' },
  turns: [],
  offers: [],
  goals: [],
};
const SETUP = getExerciseSetup(SOLUTION);
const EDITED_SOLUTION = {
  ...SOLUTION,
  prompt: 'Other',
  files: { a: 'reworded\n' },
  turns: [{ calls: [] }, { calls: [], steer: 'Wait' }],
};

const createTurn = (...calls) => ({ durationMs: 1, calls });
const createCall = (tool, args, recording?) => ({ tool, args, durationMs: 1, recording });
const createEdit = (path, oldText) => createCall('edit', { path, edits: [{ oldText, newText: 'new' }] });
const createWrite = (path, content) =>
  createCall('bash', { command: 'x' }, { output: '', exitCode: 0, changes: { [path]: content } });
const createLargeText = (marker) => `${marker}\n${'.'.repeat(MAX_REPLACED_CONTENT_LENGTH)}\n`;

function replayAttempt(script, turns) {
  const { playback, fileMap, isOver } = createAttempt(script, '', turns);
  return {
    results: playback.trace.calls.map(({ result }) => [result.text, result.isError]),
    fileMap,
    isOver,
  };
}

function replaySaved(store, solution) {
  const { setup, turns } = store.get(KEY).value;
  return replayAttempt(applySetup(solution, setup), fromStoredTurns(turns));
}

test('an attempt replays as it was made after the author edits its exercise', () => {
  const store = openStore();
  const turns = [createTurn(createEdit('a', 'old')), createTurn()];
  saveTurns(store, KEY, undefined, SETUP, turns);
  expect(replayAttempt(EDITED_SOLUTION, turns).fileMap.get('a')).toBe('reworded\n');
  expect(replaySaved(store, EDITED_SOLUTION)).toEqual(replayAttempt(SOLUTION, turns));
});

test('a migrated attempt keeps the setup with which it is first opened', () => {
  const store = openStore();
  store.save(KEY, { turns: toStoredTurns([createTurn(createEdit('a', 'old'))]) });
  for (const solution of [SOLUTION, EDITED_SOLUTION]) pinSetup(store, KEY, getExerciseSetup(solution));
  expect(replaySaved(store, EDITED_SOLUTION).fileMap.get('a')).toBe('new\n');
});

test('only the latest content of a large file is stored, and none once it is deleted', () => {
  const store = openStore();
  const turns = ['one', 'two', 'three'].map((marker) =>
    createTurn(createWrite('b', createLargeText(marker))),
  );
  const countStoredContents = () =>
    Math.floor(JSON.stringify(store.get(KEY)).length / MAX_REPLACED_CONTENT_LENGTH);
  saveTurns(store, KEY, undefined, SETUP, turns);
  expect(countStoredContents()).toBe(1);
  saveTurns(store, KEY, store.get(KEY).value, SETUP, [...turns, createTurn(createWrite('b', null))]);
  expect(countStoredContents()).toBe(0);
});

test('dropping replaced contents changes no tool result and no final file', async () => {
  const [path, marker] = [fc.constantFrom('a', 'b'), fc.constantFrom('one', 'two')];
  const call = fc.oneof(
    fc.tuple(path, fc.option(marker.map(createLargeText))).map((args) => createWrite(...args)),
    fc.tuple(path, marker).map((args) => createEdit(...args)),
    path.map((name) => createCall('read', { path: `./${name}` })),
  );
  const turn = fc.array(call, { minLength: 1, maxLength: 2 }).map((calls) => createTurn(...calls));
  await fc.assert(
    fc.property(fc.array(turn, { minLength: 1, maxLength: 6 }), (turns) => {
      const store = openStore();
      saveTurns(store, KEY, undefined, SETUP, turns);
      expect(replaySaved(store, SOLUTION)).toEqual(replayAttempt(SOLUTION, turns));
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('turns that another tab saved while a command ran become a version', () => {
  const store = openStore();
  for (const path of ['a', 'b'])
    saveTurns(store, KEY, undefined, SETUP, [createTurn(createCall('read', { path }))]);
  expect(listVersions(KEY, store.get(KEY))).toMatchObject([{ reason: 'replace' }]);
});

test('a verdict is not attached to an attempt that has replaced the graded one', () => {
  const store = openStore();
  const verdict = { passed: true, output: '', checksHash: 'h' };
  saveTurns(store, KEY, undefined, SETUP, [createTurn()]);
  const gradedAttempt = store.get(KEY).value;
  saveVerdict(store, KEY, gradedAttempt, verdict);
  expect(store.get(KEY).value.hasPassed).toBe(true);
  store.save(KEY, { turns: [] });
  saveVerdict(store, KEY, gradedAttempt, verdict);
  expect(store.get(KEY).value).toEqual({ turns: [] });
});
