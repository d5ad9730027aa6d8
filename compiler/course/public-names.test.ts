// These literals are in authors' files, learners' links and stored progress. Renaming code must not change them.
import { describe, expect, test } from 'vitest';
import { serializePlayerState, parsePlayerState } from '#machines/player/url-codec.ts';
import { fromStoredTurns, toStoredTurns } from '#lib/progress/exercise-attempt.ts';
import { STRING_TABLES } from '#lib/i18n/string-tables.ts';
import { loadTestCourse } from './fixtures/courses.ts';
import { RELEASED_COURSE } from './fixtures/released-course.ts';
import RELEASED_STRING_KEYS from './fixtures/released-string-keys.json' with { type: 'json' };

const RUN = `
title: Fix
workspace: w
prompt: Go
turns:
  - { id: first, say: Reading., ms: 2000, calls: [{ read: a.py, ms: 300 }] }
  - calls: [{ write: a.py, content: "y\\nz\\n" }]
  - say: Done
`;
const COURSE = { 'runs/fix.yaml': RUN, 'workspaces/w/a.py': 'x\n' };

describe('stored progress', () => {
  test('a WhatNext answer keeps its key', async () => {
    const { outline } = await loadTestCourse({ ...COURSE, 'one.mdx': '<WhatNext run="fix" step={1} />' });

    expect(outline.modules[0].lessons[0].tasks[0].id).toBe('next-fix-1-c64856');
  });

  test('an exercise attempt is serialized as it was parsed', () => {
    const stored =
      '[{"ms":1000,"calls":[{"tool":"bash","ms":1500,"args":{"command":"rm a"},' +
      '"recording":{"output":"","exit":1,"changes":{"a":null}}}]},{"say":"Done","ms":1000,"calls":[]}]';

    expect(JSON.stringify(toStoredTurns(fromStoredTurns(JSON.parse(stored))))).toBe(stored);
  });
});

test('a course with equal file names, dates and translations keeps its slugs and ids', async () => {
  const { editions } = await loadTestCourse(RELEASED_COURSE);
  const slugs =
    'basics-basics basics-summary advanced-x-intro advanced-y-intro advanced-summary basics ' +
    'news-2026-01-15-notes news-2027-01-15-notes 02-01-plan quiz setup setup-py solo';
  const ids = 'question-75de48a9 question-78dda121 reveal-ac077bbb fix/First fix/Second';

  expect(
    editions.map(({ siteMetadata, outline }) => {
      const lessons = outline.modules.flatMap((module) => module.lessons);
      const taskIds = lessons.flatMap(({ tasks }) => tasks.map(({ id }) => id));
      return [siteMetadata.locale.language, lessons.map(({ slug }) => slug).join(' '), taskIds.join(' ')];
    }),
  ).toEqual([
    ['en', slugs, ids],
    ['it', slugs, ids],
    ['pt-BR', slugs, 'question-8d345283'],
    ['de', slugs, ids],
  ]);
});

test('a link with every parameter is serialized as it was parsed', () => {
  const link =
    '#run=fix&step=4&view=table&mode=sequential&gate=rule&as=text&match=rm' +
    '&do=steer*turn_start%3A1**Stop&do=escape*tool_run%3A1.1*1';

  expect(serializePlayerState('fix', parsePlayerState(link, 'fix', {}))).toBe(link);
});

test.each([
  ['calls', '2'],
  ['turns', '3'],
  ['steps', '4'],
  ['seconds', '5.0'],
  ['tokens', '4,013'],
  ['files', '1'],
  ['added', '2'],
  ['removed', '1'],
])('<Stat of="%s"> is %s', async (metric, expected) => {
  const { pages } = await loadTestCourse({
    ...COURSE,
    'one.mdx': `It has <Stat run="fix" of="${metric}" />.`,
  });

  expect(JSON.stringify(pages[0])).toContain(`{"text":"${expected}"}`);
});

test.each(STRING_TABLES)('the $name table has every released string key', ({ name, texts }) => {
  expect(Object.keys(texts)).toEqual(expect.arrayContaining(RELEASED_STRING_KEYS[name] ?? []));
});
