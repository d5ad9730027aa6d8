import { expect, test } from 'vitest';
import { openStore } from './fixtures/store.ts';
import {
  countScenariosSincePass,
  getLevelLanguage,
  isPreviousCodeMissing,
  LANGUAGE_KEY,
  LANGUAGES,
  saveLevelCode,
} from './level-code.ts';
import { mergeRecord } from './merge.ts';

test.each([
  ['a level that was never passed', {}, 0],
  ['a pass without a revision', { 'goal:a/b': true }, 3],
  ['a pass at an earlier revision', { 'goal:a/b': true, 'revision:a/b': 2 }, 1],
  ['a pass at the current revision', { 'goal:a/b': true, 'revision:a/b': 3 }, 0],
  ['a pass before scenarios were removed', { 'goal:a/b': true, 'revision:a/b': 5 }, 0],
])('counts the added scenarios for %s', (_description, values, expectedCount) => {
  const store = { get: (key) => (key in values ? { value: values[key] } : undefined) };

  expect(countScenariosSincePass(store, { addedScenarioCount: 3 }, 'goal:a/b', 'revision:a/b')).toBe(
    expectedCount,
  );
});

test.each([
  ['no code', {}, 'python'],
  ['the latest code of other levels', { 'code:a/python': 1, 'code:b/javascript': 2 }, 'javascript'],
  [
    'its own code, although other code is later',
    { 'code:tools/python': 1, 'code:b/javascript': 2 },
    'python',
  ],
])('selects the language of a level from %s', (_description, saveTimes, expectedLanguage) => {
  const store = {
    get: (key) => (key in saveTimes ? { savedAt: saveTimes[key] } : undefined),
    listKeys: () => Object.keys(saveTimes),
  };

  expect(getLevelLanguage(store, { name: 'tools', previousNames: [], languages: LANGUAGES })).toBe(
    expectedLanguage,
  );
});

test('an import keeps the higher revision, even if it was saved earlier', () => {
  const local = { format: 2, savedAt: 1, value: 3 };

  expect(mergeRecord('revision:a/b', local, { format: 2, savedAt: 2, value: 1 }).value).toBe(3);
});

test.each([
  ['no code', ['a'], [], true],
  ['code in another language', ['a'], ['code:a/javascript'], true],
  ['code for the previous level', ['a'], ['code:a/python'], false],
  ['code for this level', ['a'], ['code:b/python'], false],
  ['a first level', [], [], false],
])(
  'reports whether the previous code is missing, given %s',
  (_description, previousNames, keys, expected) => {
    const store = { get: (key) => (keys.includes(key) ? { value: { text: '' } } : undefined) };

    expect(isPreviousCodeMissing(store, { name: 'b', previousNames }, 'python')).toBe(expected);
  },
);

test.each([
  ['javascript', 'python', true],
  ['python', 'javascript', false],
])('a preference for %s survives a level in only %s', (preferredLanguage, levelLanguage, isSelected) => {
  const store = openStore();
  const level = { name: 'a', previousNames: [], languages: [levelLanguage], starter: {} };
  if (isSelected) store.save(LANGUAGE_KEY, preferredLanguage);

  saveLevelCode(store, level, levelLanguage, 'code');

  expect(getLevelLanguage(store, level)).toBe(levelLanguage);
  expect(getLevelLanguage(store, { name: 'b', previousNames: [], languages: LANGUAGES })).toBe(
    preferredLanguage,
  );
});
