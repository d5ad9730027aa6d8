import { stringify } from 'yaml';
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

const loadWithRoutes = (routes, files = {}) =>
  loadTestCourse({
    'course.yaml': stringify({ routes }),
    ...Object.fromEntries(['a', 'b', 'c', 'd'].map((slug) => [`${slug}.md`, `# ${slug}\n`])),
    ...files,
  });
const getPosition = ({ pages }, slug) => pages.find((page) => page.slug === slug).routes[0].position;

test("a page has the route's neighbours, and no position if the route omits it", async () => {
  const course = await loadWithRoutes([{ title: 'Short', lessons: ['d', 'a', 'c'] }]);
  expect(getPosition(course, 'a')).toMatchObject({ index: 1, previous: { slug: 'd' }, next: { slug: 'c' } });
  expect(getPosition(course, 'b')).toBeUndefined();
});

test('the first sitting and the ending each cover the lessons up to them', async () => {
  const firstSitting = { lastLesson: 'b', text: 'Pause.' };
  const course = await loadWithRoutes([
    { title: 'Short', lessons: ['a', 'b', 'd'], firstSitting, ending: 'End.' },
  ]);
  expect(course.outline.routes[0].firstSitting).toEqual({ lessonCount: 2, minutes: 2 });
  expect(['a', 'b', 'd'].map((slug) => getPosition(course, slug).milestone)).toEqual([
    undefined,
    {
      kind: 'firstSitting',
      text: 'Pause.',
      recordKeys: ['done:a', 'done:b'],
      levels: [],
      remainingMinutes: 1,
    },
    {
      kind: 'ending',
      text: 'End.',
      recordKeys: ['done:a', 'done:b', 'done:d'],
      levels: [],
      suggestedLessons: [{ slug: 'c', title: 'c' }],
    },
  ]);
});

test("a long route's sidebar lists only the lessons near the page", async () => {
  const lessons = Array.from({ length: 30 }, (_, index) => `lesson-${index}`);
  const files = Object.fromEntries(lessons.map((slug) => [`${slug}.md`, `# ${slug}\n`]));
  const course = await loadWithRoutes([{ title: 'Long', lessons }], files);
  expect(getPosition(course, 'lesson-15').sidebarLessons.map(({ slug }) => slug)).toEqual(
    lessons.slice(5, 25),
  );
});

test("a translated route has the original's id", async () => {
  const { editions } = await loadWithRoutes([{ title: 'Short', lessons: ['a'] }], {
    'course.yaml': stringify({ languages: ['de'], routes: [{ title: 'Short', lessons: ['a'] }] }),
    'course.de.yaml': stringify({ routes: [{ title: 'Kurz', lessons: ['a'] }] }),
    'a.de.md': '# Eins\n',
  });
  expect(editions[1].outline.routes).toMatchObject([{ id: 'short', title: 'Kurz' }]);
});

test.each([
  [{ id: 'First' }, 'Another route has the id "first".'],
  [{ lessons: ['a', 'a'] }, 'This route already has "a".'],
  [{ firstSitting: { lastLesson: 'b', text: 'Pause.' } }, 'This route has no lesson "b".'],
])('a route with %j is reported', async (overrides, expected) => {
  const course = await loadWithRoutes([
    { title: 'First', lessons: ['a'] },
    { title: 'Second', lessons: ['a'], ...overrides },
  ]);
  expect(course.formattedDiagnostics).toEqual([expect.stringContaining(expected)]);
});

const createSectionLesson = (routeId) =>
  `<RouteSection routes={['${routeId}']} title="More">\n\n<Question id="inner">\nWhy?\n\n- [x] A\n  > Yes.\n- [ ] B\n  > No.\n</Question>\n\n</RouteSection>\n`;

test("a section's tasks count only on its routes", async () => {
  const routes = ['use', 'build'].map((title) => ({ title, lessons: ['e'] }));
  const { pages } = await loadWithRoutes(routes, { 'e.mdx': createSectionLesson('build') });
  expect(pages.at(-1).routes.map(({ position }) => position.milestone.recordKeys.length)).toEqual([1, 2]);
});

test('an unknown route in a section is a located error', async () => {
  const course = await loadWithRoutes([{ title: 'build', lessons: ['e'] }], {
    'e.mdx': createSectionLesson('biuld'),
  });
  expect(course.formattedDiagnostics).toEqual([
    expect.stringContaining('e.mdx:1:1 There is no route "biuld".'),
  ]);
});

test("an ending's link is validated like a lesson's", async () => {
  const endingLink = { title: 'Download', path: '/lessons/a/#missing' };
  const course = await loadWithRoutes([{ title: 'Short', lessons: ['a'], endingLink }]);
  expect(course.formattedDiagnostics).toEqual([
    expect.stringContaining('"/lessons/a/" has no anchor "missing".'),
  ]);
});
