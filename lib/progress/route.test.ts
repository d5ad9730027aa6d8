import { expect, test } from 'vitest';
import { areTasksComplete, findResumeLesson, findRouteResumeLesson } from './route.ts';

const LESSONS = ['a', 'c', 'd'].map((slug) => ({ slug, title: slug }));
const createRecords = (keys) =>
  new Map(keys.map((key, index) => [key, { format: 2, savedAt: index + 1, value: true }]));

test.each([
  [['visit:b'], undefined],
  [['visit:c', 'visit:a'], 'a'],
  [['visit:a', 'done:a', 'visit:b'], 'c'],
  [['visit:d', 'done:d'], 'a'],
  [['done:a', 'done:c', 'done:d', 'visit:d'], 'd'],
])('after %j, the course a, c, d resumes at %s', (keys, expected) => {
  expect(findResumeLesson(createRecords(keys), LESSONS)?.slug).toBe(expected);
});

test.each([
  [['done:a', 'visit:d'], 'c'],
  [['visit:a', 'visit:c', 'done:c'], 'a'],
  [['done:a', 'done:c', 'done:d', 'visit:c'], 'c'],
])('after %j, the route a, c, d resumes at %s', (keys, expected) => {
  expect(findRouteResumeLesson(createRecords(keys), LESSONS)?.slug).toBe(expected);
});

test.each([
  [{}, false],
  [{ 'answer:a:q': { right: false }, 'goal:a:g': true }, true],
  [{ 'answer:a:q': { pending: true }, 'goal:a:g': true }, false],
  [{ 'answer:a:q': { right: true }, 'goal:a:g': undefined }, false],
  [{ 'answer:a:q': undefined, 'goal:a:g': true }, false],
])('areTasksComplete of %j is %s', (values, expected) => {
  const records = { get: (key) => values[key] && { format: 2, savedAt: 1, value: values[key] } };
  expect(areTasksComplete(records, Object.keys(values))).toBe(expected);
});
