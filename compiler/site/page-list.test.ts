import { describe, expect, test } from 'vitest';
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

describe('playgroundRun', () => {
  const loadWithRun = (name) =>
    loadTestCourse({
      'course.yaml': `playground: true\nplaygroundRun: ${name}`,
      '1-a.mdx': '# One\n\n<Stepper run="real" />\n\n<Stepper run="later" />',
      'runs/real.yaml': 'title: A\norigin: captured\nprompt: B\nturns: [{ say: C }]',
      'runs/later.yaml': 'title: D\norigin: captured\nprompt: E\nturns: [{ say: F }]',
    });

  test('selects the run that the playground replays', async () => {
    const page = listOtherPages(await loadWithRun('real')).find(({ path }) => path === '/playground/');

    expect(page.data.playground.capturedRun.run.name).toBe('real');
  });

  test('is a located error if no lesson shows that run', async () => {
    const { formattedDiagnostics } = await loadWithRun('reel');

    expect(formattedDiagnostics).toEqual([
      expect.stringMatching(/course.yaml:2.*"reel".*Did you mean "real"/s),
    ]);
  });
});
