import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { loadTestCourse } from './fixtures/courses.ts';
import { getDefaultSlug, getPathNames, resolveSlugCollisions } from './slugs.ts';

const listSlugs = ({ pages }) => pages.map(({ slug }) => slug);
const createLesson = (frontMatter) => `---\n${frontMatter}\n---\n# Title`;

test.each([
  ['2-advanced/summary.md', createLesson('draft: true')],
  ['2-advanced/summary.md', createLesson('published: false')],
  ['2-advanced/summary.md', '+++\ndraft = true\n+++\n# Title'],
  ['_drafts/summary.md', '# Title'],
  ['summary.md', createLesson('draft: true')],
  ['1-basics/2-summary.md', createLesson('draft: true')],
  ['other.md', createLesson('draft: true\nslug: summary')],
])('the draft %s with %j changes no published slug', async (file, text) => {
  const course = await loadTestCourse({ '1-basics/1-summary.md': '# Title', [file]: text });
  expect(listSlugs(course)).toEqual(['summary']);
  expect(course.diagnostics.all.map(({ severity }) => severity)).toEqual(['warning']);
});

test('a collision gives each lesson the line that keeps its slug', async () => {
  const { formattedDiagnostics } = await loadTestCourse({ 'a/end.md': '# A', 'b/end.md': '# B' });
  expect(formattedDiagnostics).toEqual([
    expect.stringMatching(/^a\/end.md:1:1 .* Add "slug: a-end" to the front matter, or "slug: end" if/),
    expect.stringMatching(/^b\/end.md:1:1 .* Add "slug: b-end" to the front matter, or "slug: end" if/),
  ]);
});

test('setting the slug of one lesson in a collision leaves a warning on the other', async () => {
  const course = await loadTestCourse({ 'a/end.md': createLesson('slug: a-end'), 'b/end.md': '# B' });
  expect(course.formattedDiagnostics).toEqual([expect.stringMatching(/^b\/end.md:1:1 .* or "slug: b-end"/)]);
});

test('setting both slugs removes the warnings', async () => {
  const course = await loadTestCourse({
    'a/end.md': createLesson('slug: end'),
    'b/end.md': createLesson('slug: b-end'),
  });
  expect([listSlugs(course), course.formattedDiagnostics]).toEqual([['end', 'b-end'], []]);
});

test('a slug that the first translation would change is reported', async () => {
  const { formattedDiagnostics } = await loadTestCourse({ 'start.en.md': '# A' });
  expect(formattedDiagnostics).toEqual([expect.stringContaining('Add "slug: start-en"')]);
});

test.each([
  [['start.en.md'], 'start.de.md', ['start-en']],
  [['de/intro.md', 'de/jobs.md'], 'intro.md', ['intro', 'jobs']],
  [['intro.md', 'de/jobs.md'], 'de/intro.md', ['jobs', 'intro']],
])(
  '%j keep their slugs if the draft %s resembles a translation or an original',
  async (files, draft, expected) => {
    const lessons = Object.fromEntries(files.map((file) => [file, '# Title']));
    expect(listSlugs(await loadTestCourse({ ...lessons, [draft]: createLesson('draft: true') }))).toEqual(
      expected,
    );
  },
);

function resolveSlugs(sources) {
  const lessons = sources.map(({ path, ...data }) => {
    const name = getPathNames(path).at(-1) ?? 'course';
    return { file: path, path, name, data, slug: data.slug ?? getDefaultSlug(name) };
  });
  const diagnostics = new DiagnosticCollector();
  resolveSlugCollisions(lessons, diagnostics);
  return lessons.map(({ file, slug }) => ({
    slug,
    isReported: diagnostics.all.some((one) => one.file === file),
  }));
}

test('adding or removing a lesson changes a published slug only with a diagnostic, and a draft never does', () => {
  const sourceArbitrary = fc.record({
    path: fc
      .tuple(fc.constantFrom('', 'a/', 'b/', 'a/b/'), fc.constantFrom('a', '1-a', 'b', 'a-b', 'index'))
      .map(([directory, name]) => `${directory}${name}.md`),
    slug: fc.constantFrom(undefined, undefined, undefined, 'a', 'a-b'),
    draft: fc.boolean(),
  });
  const sourcesArbitrary = fc.uniqueArray(sourceArbitrary, {
    minLength: 2,
    maxLength: 6,
    selector: ({ path }) => path,
  });
  fc.assert(
    fc.property(sourcesArbitrary, (sources) => {
      const after = resolveSlugs(sources);
      for (const [index, before] of resolveSlugs(sources.slice(0, -1)).entries())
        if (!sources[index].draft && before.slug !== after[index].slug)
          expect([sources.at(-1).draft, before.isReported || after[index].isReported]).toEqual([false, true]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
