import { expect, test } from 'vitest';
import { findResumeLesson } from './route.ts';

const LESSONS = ['a', 'c', 'd'].map((slug) => ({ slug, title: slug }));

test.each([
  [['visit:b'], undefined],
  [['visit:c', 'visit:a'], 'a'],
  [['visit:a', 'done:a', 'visit:b'], 'c'],
  [['visit:d', 'done:d'], 'a'],
  [['done:a', 'done:c', 'done:d', 'visit:d'], 'd'],
])('after %j, the route a, c, d resumes at %s', (keys, expected) => {
  const records = new Map(keys.map((key, index) => [key, { format: 2, savedAt: index + 1, value: true }]));
  expect(findResumeLesson(records, LESSONS)?.slug).toBe(expected);
});
