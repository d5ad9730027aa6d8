import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const createRouteYaml = (lessons) => `routes:\n  - title: Short\n    lessons: [${lessons}]\n`;
const createLesson = (requires) => `---\nrequires: [${requires}]\n---\n# Title\n`;
const listDiagnostics = async (files) => (await loadTestCourse(files)).formattedDiagnostics;

test.each([
  ['first, second', []],
  ['first', []],
  [
    'second',
    [
      'course.yaml:3:15 "second" requires "first", which the route "Short" skips. Add "first" before "second".',
    ],
  ],
  [
    'second, first',
    [
      'course.yaml:3:15 "second" requires "first", which comes later in the route "Short". Move "first" before "second".',
    ],
  ],
])('the route [%s] is checked against requires', async (lessons, expected) => {
  expect(
    await listDiagnostics({
      'course.yaml': createRouteYaml(lessons),
      'first.md': '# First\n',
      'second.md': createLesson('First'),
    }),
  ).toEqual(expected);
});

test.each([
  ['second', '"first" requires "second", which comes later in the course. Move "second" before "first".'],
  ['secnd', 'There is no lesson "secnd". Did you mean "second"?'],
  ['first', 'A lesson cannot require itself. Remove "first".'],
  ['draft', '"first" requires "draft", which is a draft. Publish "draft", or make "first" a draft too.'],
])('requires: [%s] is reported in the front matter', async (requires, expected) => {
  expect(
    await listDiagnostics({
      'draft.md': '---\ndraft: true\n---\n# Draft\n',
      'first.md': createLesson(requires),
      'second.md': '# Second\n',
    }),
  ).toEqual([`first.md:2:12 ${expected}`]);
});

test("a route that skips the lesson of a level's predecessor gets a warning", async () => {
  const level = { title: 'Edit', part: 'tools', tests: { crlf: 'CRLF' } };
  const { formattedDiagnostics, diagnostics } = await loadTestCourse({
    'course.yaml': createRouteYaml('second'),
    'lessons/first.mdx': '# First\n\n<Level name="one" />\n',
    'lessons/second.mdx': '# Second\n\n<Level name="two" />\n\n<Level name="three" />\n',
    'levels/one.yaml': stringify({ ...level, starter: { python: '', typescript: '' } }),
    'levels/two.yaml': stringify({ ...level, after: 'one' }),
    'levels/three.yaml': stringify({ ...level, after: 'two' }),
  });
  expect(formattedDiagnostics).toEqual([
    'course.yaml:3:15 The level "two" in "second" continues the level "one" in "first", which the route "Short" skips. Add "first" before "second".',
  ]);
  expect(diagnostics.errors).toEqual([]);
});
