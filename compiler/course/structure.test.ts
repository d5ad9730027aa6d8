import { describe, expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const createLesson = (frontMatter = 'title: T') => `---\n${frontMatter}\n---\nText.\n`;
const createLessons = (...files) => Object.fromEntries(files.map((file) => [file, createLesson()]));

async function describeOutline(files, expectedDiagnostics = []) {
  const { outline, formattedDiagnostics } = await loadTestCourse(files);
  expect(formattedDiagnostics).toEqual(expectedDiagnostics);
  return outline.modules.map(
    ({ parentTitles = [], title = '', lessons }) =>
      `${[...parentTitles, title].join(' › ')}: ${lessons.map(({ slug }) => slug).join(' ')}`,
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
      Array(4).fill(expect.stringContaining('collides with another lesson')),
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

test('the sidebar names each module once, at its depth', async () => {
  const { pages } = await loadTestCourse(createLessons('a/b/c/1.md', 'a/b/d/2.md', 'a/e.md', 'f/3.md'));
  expect(pages[0].sidebarModules.map(({ title, depth, lessons }) => [title, depth, lessons.length])).toEqual([
    ['A', 0, 0],
    ['B', 1, 0],
    ['C', 2, 1],
    ['D', 2, 1],
    [undefined, 0, 1],
    ['F', 0, 1],
  ]);
  expect(pages[0].module).toBe('A › B › C');
});

test("a repository file's name under lessons/ is reported", async () => {
  expect(
    await describeOutline(createLessons('lessons/a.md', 'lessons/SECURITY.md'), [
      expect.stringMatching(/^lessons\/SECURITY.md:1:1 This file is not published/),
    ]),
  ).toEqual([': a']);
});

describe('SUMMARY.md', () => {
  const LIST = '# Summary\n\n- [Z](z.md)\n- [A](./a.md)\n';

  test.each(['', 'lessons/', 'src/', 'book/src/'])(
    'in "%s" is the outline, and not a lesson',
    async (prefix) => {
      const files = { ...createLessons(`${prefix}a.md`, `${prefix}z.md`), [`${prefix}SUMMARY.md`]: LIST };
      expect(await describeOutline(files)).toEqual([': z a']);
    },
  );

  test('has parts, nested chapters, unwritten chapters and chapters outside its lists', async () => {
    const summary = [
      '\ufeff<!-- toc -->',
      '# Summary',
      '[Intro](intro.md)',
      '# First *part*',
      '- [Tools](tools/README.md)\n    - [Read](tools/read%20it.md)\n    - [Again](tools/read%20it.md#more)\n- [Later]()\n- [Edit](edit it.md)\n- [Site](https://example.org)',
      '---',
      '[End](end.md)',
    ]
      .join('\n\n')
      .replaceAll('\n', '\r\n');
    const lessons = createLessons(
      'intro.md',
      'tools/README.md',
      'tools/read it.md',
      'edit it.md',
      'end.md',
      'a.md',
    );
    expect(await describeOutline({ ...lessons, 'SUMMARY.md': summary })).toEqual([
      ': intro',
      'First part › Tools: tools read-it',
      'First part: edit-it',
      ': end a',
    ]);
  });

  test('reports a missing chapter at its link', async () => {
    const { formattedDiagnostics } = await loadTestCourse({ ...createLessons('a.md'), 'SUMMARY.md': LIST });
    expect(formattedDiagnostics).toEqual([
      expect.stringMatching(/^SUMMARY.md:3:3 There is no lesson "z.md"/),
    ]);
  });

  test('with prose is a lesson, with a warning at the prose', async () => {
    const files = { ...createLessons('a.md', 'z.md'), 'SUMMARY.md': `${LIST}\nThat is all.` };
    expect(
      await describeOutline(files, [expect.stringMatching(/^SUMMARY.md:6:1 .*not the outline/)]),
    ).toEqual([': a summary z']);
  });

  test('of a translation is not a lesson either', async () => {
    const files = {
      ...createLessons('en/a.md', 'en/z.md', 'de/a.md'),
      'en/SUMMARY.md': LIST,
      'de/SUMMARY.md': LIST,
    };
    expect(await describeOutline(files)).toEqual([': z a']);
  });

  test('can have another name that the outline gives', async () => {
    const files = { ...createLessons('a.md', 'z.md'), 'toc.md': LIST, 'course.yaml': 'outline: ./toc.md' };
    expect(await describeOutline(files)).toEqual([': z a']);
  });
});
