import { expect, test } from 'vitest';
import { loadTestCourse } from '../course/fixtures/courses.ts';
import { listOtherPages } from './page-list.ts';

test.each([
  ['title: A', false],
  ['playground: true', true],
])('with "%s", the playground is published and linkable: %s', async (settings, expected) => {
  const course = await loadTestCourse({
    'course.yaml': settings,
    '1-a.md': '# One\n\n[Try it](/playground/)',
  });

  expect(listOtherPages(course).some(({ path }) => path === '/playground/')).toBe(expected);
  expect(course.formattedDiagnostics.length === 0).toBe(expected);
});
