import { describe, expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const createLesson = (frontMatter = 'title: T') => `---\n${frontMatter}\n---\nText.\n`;
const createLessons = (...files) => Object.fromEntries(files.map((file) => [file, createLesson()]));

async function describeOutline(files) {
  const { outline, formattedDiagnostics } = await loadTestCourse(files);
  expect(formattedDiagnostics).toEqual([]);
  return outline.modules.map(
    ({ title = '', lessons }) => `${title}: ${lessons.map(({ slug }) => slug).join(' ')}`,
  );
}

describe('order', () => {
  test('comes from front matter, before file names', async () => {
    expect(
      await describeOutline({
        'a.md': createLesson(),
        'b.md': createLesson('sidebar_position: 10'),
        'c.md': createLesson('sidebar:\n  order: 2'),
        'd.md': createLesson('order: 1.5'),
      }),
    ).toEqual([': d c b a']);
  });

  test('of a directory comes from its index or its category file', async () => {
    expect(
      await describeOutline({
        ...createLessons('a/one.md', 'b/two.md', 'c/three.md'),
        'b/index.md': createLesson('order: 2'),
        'c/_category_.json': '{"label": "Third", "position": 1}',
      }),
    ).toEqual(['Third: three', 'B: b two', 'A: one']);
  });

  test('comes from the outline, before front matter', async () => {
    expect(
      await describeOutline({
        ...createLessons(
          'lessons/1-a.md',
          'lessons/more/b.md',
          'lessons/more/c.md',
          'lessons/Café.md',
          'lessons/SECURITY.md',
        ),
        'lessons/unlisted.md': createLesson('order: 0'),
        'course.yaml':
          'outline:\n  - ./café.md\n  - title: Part\n    lessons:\n      - a\n      - { title: Inner, lessons: [more/] }\n  - SECURITY.md\n',
      }),
    ).toEqual([': café', 'Part: a', 'Part › Inner: b c', ': security unlisted']);
  });

  test('comes from the navigation file that the outline names', async () => {
    const navigation = [{ title: 'Start', items: [{ title: 'B', path: 'b.md' }, { path: 'a.md' }] }];
    const files = { 'course.yaml': 'outline: nav.json', 'nav.json': JSON.stringify({ navigation }) };
    expect(await describeOutline({ ...files, ...createLessons('a.md', 'b.md') })).toEqual(['Start: b a']);
  });

  test('reports an unknown or repeated entry at its line', async () => {
    const files = {
      'course.yaml': 'outline:\n  - first\n  - frist.md\n  - first.md\n',
      ...createLessons('first.md'),
    };
    expect((await loadTestCourse(files)).formattedDiagnostics).toEqual([
      'course.yaml:3:5 There is no lesson "frist.md". Did you mean "first.md"?',
      'course.yaml:4:5 The outline lists "first.md" twice. Remove one of them.',
    ]);
  });
});

test('partials, repository files and excluded files are not lessons', async () => {
  expect(
    await describeOutline({
      ...createLessons(
        'security.md',
        '_setup.md',
        'CHANGELOG.md',
        'x/LICENSE.md',
        'x/a.notes.md',
        'old/deep/a.md',
      ),
      'course.yaml': 'exclude: ["*.notes.md", old/]',
    }),
  ).toEqual([': security']);
});

test('only slugs that collide are lengthened', async () => {
  expect(
    await describeOutline(
      createLessons(
        '2026-01-15.md',
        '2027-01-15.md',
        '2027-02-01.md',
        'unit/1-a/intro.md',
        'unit/2-b/intro.md',
        'unit/2-b/own.md',
      ),
    ),
  ).toEqual([': 2026-01-15 2027-01-15 02-01', 'Unit › A: unit-a-intro', 'Unit › B: unit-b-intro own']);
});

test('directories that have only a README are lessons, unless there are modules', async () => {
  expect(await describeOutline(createLessons('a/README.md', 'b/README.md'))).toEqual([': a b']);
  expect(await describeOutline(createLessons('a/x.md', 'a/y.md', 'b/README.md'))).toEqual(['A: x y', 'B: b']);
});

test("a link from the repository's root may start with the course's directory", async () => {
  const { pages, formattedDiagnostics } = await loadTestCourse({
    'course.yaml': 'repository: https://github.com/o/r/tree/main/site/docs',
    'a.md': '[one](/site/docs/api/b.md) [two](/docs/api/b) [three](/other/api/b.md)',
    'api/b.md': '# B',
  });
  expect(formattedDiagnostics).toEqual([expect.stringContaining('"/other/api/b.md" does not exist')]);
  expect(pages).toHaveLength(1);
});

describe('a link that leaves the course', () => {
  const FILES = {
    'part/a.md': '[a](<../../src/a b.js#L2>) ![b](../../b.png) [c](../LICENSE.md)',
    'LICENSE.md': 'MIT',
  };

  test('resolves against the repository, which also gives an edit link', async () => {
    const { pages } = await loadTestCourse({
      ...FILES,
      'course.yaml': 'repository: https://github.com/o/r/tree/main/docs/',
    });
    expect([...pages[0].code.match(/https:[^"]+/g), pages[0].editUrl]).toEqual([
      'https://github.com/o/r/blob/main/src/a%20b.js#L2',
      'https://github.com/o/r/raw/main/b.png',
      'https://github.com/o/r/blob/main/docs/LICENSE.md',
      'https://github.com/o/r/edit/main/docs/part/a.md',
    ]);
  });

  test('is an error that names the setting, if there is none', async () => {
    expect((await loadTestCourse(FILES)).formattedDiagnostics[0]).toContain(
      'is outside the course. Set "repository" in course.yaml',
    );
  });
});
