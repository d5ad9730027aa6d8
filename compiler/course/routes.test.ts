import { expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const loadWithRoute = (lessons) =>
  loadTestCourse({
    'course.yaml': `title: T\nroutes:\n  - title: Short\n    summary: The essentials.\n    lessons: [${lessons}]\n`,
    'first.md': '# First\n',
    'second.md': '# Second\n',
    'unfinished.md': '---\ndraft: true\n---\n# Unfinished\n',
  });

test('a route lists its lessons in its own order, without drafts', async () => {
  const course = await loadWithRoute('second, unfinished, first');
  expect(course.formattedDiagnostics).toEqual([]);
  expect(course.outline.routes).toEqual([
    {
      id: 'short',
      title: 'Short',
      summary: 'The essentials.',
      lessons: [
        { slug: 'second', title: 'Second' },
        { slug: 'first', title: 'First' },
      ],
      minutes: course.outline.modules[0].lessons.reduce((sum, { minutes }) => sum + minutes, 0),
    },
  ]);
});

test('an unknown lesson in a route is a located error', async () => {
  expect((await loadWithRoute('first, secnd')).formattedDiagnostics).toEqual([
    'course.yaml:5:22 There is no lesson "secnd". Did you mean "second"?',
  ]);
});
