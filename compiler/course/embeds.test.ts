import { expect, test } from 'vitest';
import { listOtherPages } from '../site/page-list.ts';
import { loadTestCourse } from './fixtures/courses.ts';

const FILES = {
  'course.yaml': 'languages: [de, ar]',
  'runs/fix.yaml': 'title: Fix\nprompt: Go.\nturns:\n  - say: Done.',
  'runs/fix.de.yaml': 'title: Korrektur',
};
const STEPPER = '<Stepper run="fix" />';

const listEmbeds = (course) =>
  listOtherPages(course).flatMap(({ path, data: { embed } }) =>
    embed ? `${path} ${embed.run.name} ${embed.run.title}` : [],
  );

test("each language embeds its run under the original's name", async () => {
  const course = await loadTestCourse({ ...FILES, 'a.mdx': STEPPER });

  expect(listEmbeds(course)).toEqual([
    '/embed/fix/ fix Fix',
    '/de/embed/fix/ fix Korrektur',
    '/ar/embed/fix/ fix Fix',
  ]);
  expect(course.unpublishedRunNames).toEqual([]);
});

test('the translation of an unpublished run is not published', async () => {
  const course = await loadTestCourse({ ...FILES, 'a.mdx': 'Text' });

  expect([listEmbeds(course), course.unpublishedRunNames.toSorted()]).toEqual([[], ['fix', 'fix-de']]);
});

test("a translated lesson's links lead to embeds in its language", async () => {
  const course = await loadTestCourse({
    ...FILES,
    'a.mdx': 'Text',
    'a.de.mdx': `[a](/embed/fix/) [b](/embed/fix-de/)\n\n${STEPPER}`,
  });

  expect(course.formattedDiagnostics).toEqual([]);
  expect(course.editions[1].pages[0].code).toContain('/de/embed/fix/');
  expect(listEmbeds(course)).toEqual([
    '/embed/fix-de/ fix-de Korrektur',
    '/de/embed/fix/ fix Korrektur',
    '/de/embed/fix-de/ fix-de Korrektur',
  ]);
});

test('a translation that only an embed publishes is checked for credentials', async () => {
  const { formattedDiagnostics } = await loadTestCourse({
    ...FILES,
    'a.mdx': STEPPER,
    'runs/fix.de.yaml': `prompt: GITHUB_TOKEN=ghp_${'a1B2c3D4e5F6'.repeat(3)}`,
  });

  expect(formattedDiagnostics).toEqual([expect.stringMatching(/^runs\/fix\.de\.yaml:1/)]);
});
