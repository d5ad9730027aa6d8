import { describe, expect, test } from 'vitest';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { loadTestCourse } from './fixtures/courses.ts';

const listTitles = ({ editions }) =>
  Object.fromEntries(
    editions.map(({ siteMetadata, pages }) => [
      siteMetadata.locale.language,
      pages.map(({ slug, title }) => `${slug}: ${title}`),
    ]),
  );
const listTaskIds = ({ outline }) => outline.modules[0].lessons[0].tasks.map(({ id }) => id);
const createQuestion = (prompt, marks = 'x ') =>
  `<Question>\n${prompt}\n\n- [${marks[0]}] A\n  > a\n- [${marks[1]}] B\n  > b\n</Question>\n`;

test.each([
  ['1-a.md', '1-a.pt_br.mdx', '2-b.md'],
  ['1-a.en.md', '1-a.pt-BR.md', '2-b.en.md'],
  ['lessons/1-a.md', 'lessons/pt-br/1-a.md', 'lessons/2-b.md'],
  ['en/1-a.md', 'pt-BR/1-a.md', 'en/2-b.md'],
  ['1-a.md', 'translations/pt-BR/1-a.md', '2-b.md'],
])('%s is translated by %s, and %s falls back', async (original, translation, untranslated) => {
  const course = await loadTestCourse({
    [original]: '# One',
    [translation]: '# Um',
    [untranslated]: '# Two',
  });
  expect(course.formattedDiagnostics).toEqual([]);
  expect(listTitles(course)).toEqual({ en: ['a: One', 'b: Two'], 'pt-BR': ['a: Um', 'b: Two'] });
  expect(course.editions[1].pages.map(({ isFallback }) => isFallback)).toEqual([undefined, true]);
});

test.each([
  [{ 'setup.md': '# A', 'setup.ts.md': '# A', 'node.js.md': '# A', 'it/other.md': '# A' }, 4],
  [{ 'a.md': '# A', 'a.de.md': '# A', 'course.yaml': 'languages: []' }, 2],
])('other files stay lessons, case %#', async (files, expectedCount) => {
  const { editions } = await loadTestCourse(files);
  expect(editions.map(({ pages }) => pages.length)).toEqual([expectedCount]);
});

describe('a name that resembles a language tag', () => {
  const createFiles = (...names) => Object.fromEntries(names.map((name) => [name, '# Title']));
  const countPages = ({ editions }) => editions.map(({ pages }) => pages.length);

  test.each('in-depth cs-101 ml-intro no-code to-do hi-fi my-app go ml ts api in sh'.split(' '))(
    '%s/ is a module',
    async (name) => {
      const course = await loadTestCourse(createFiles('index.md', `${name}/index.md`, `${name}/signals.md`));
      expect([countPages(course), course.formattedDiagnostics]).toEqual([[3], []]);
    },
  );

  test.each(['py', 'sh', 'ml', 'ps', 'el', 'go'])('setup.%s.md is a lesson', async (suffix) => {
    const course = await loadTestCourse(createFiles('setup.md', `setup.${suffix}.md`));
    expect([countPages(course), course.formattedDiagnostics]).toEqual([[2], []]);
  });

  test.each([
    [['index.md', 'it/index.md', 'it/networks.md'], [3], 'a lesson of its own'],
    [['index.md', 'de/index.md', 'de/pipelines.md'], [3], 'a lesson of its own'],
    [['setup.md', 'setup.cs.md'], [1, 1], 'a translation'],
    [['setup.md', 'setup.es-LA.md'], [1, 1], 'a translation'],
  ])('in %j is reported with the line that decides it', async (names, expectedCounts, reading) => {
    const course = await loadTestCourse(createFiles(...names));
    expect(countPages(course)).toEqual(expectedCounts);
    expect(course.formattedDiagnostics).toEqual([
      expect.stringMatching(`read as ${reading}. .* or "languages: \\[\\]"`),
    ]);
  });

  test.each([
    { 'a.md': '# A', 'it/a.md': '# A', 'course.it.yaml': 'title: Corso' },
    { 'a.md': '# A', 'it/a.md': '# A', 'course.yaml': 'languages: [it]' },
    { 'en/a.md': '# A', 'it/a.md': '# A' },
    { 'a.md': '# A', 'i18n/pl/a.md': '# A' },
    { 'a.md': '# A', 'ml/a.md': '# ആമുഖം' },
    { 'a.md': '# A', 'a.nb-no.md': '# A' },
    { 'index.md': '# A', 'de/index.md': '# A' },
  ])('is a language in %j', async (files) => {
    const course = await loadTestCourse(files);
    expect([countPages(course), course.formattedDiagnostics]).toEqual([[1, 1], []]);
  });
});

test('a draft translation falls back, and the translation of a draft is not published', async () => {
  const DRAFT = '---\ndraft: true\n---\n# Draft';
  const course = await loadTestCourse({ 'a.md': '# A', 'a.de.md': DRAFT, 'b.md': DRAFT, 'b.de.md': '# B' });
  expect(listTitles(course)).toEqual({ en: ['a: A'], de: ['a: A'] });
});

test('links stay in the language, and are checked against its headings', async () => {
  const files = {
    'a.md': '# A\n\n[b](b.md#two)',
    'b.md': '# B\n\n## Two',
    'b.de.md': '# B\n\n## Zwei\n\n[x](b.md#two)',
  };
  const { editions, formattedDiagnostics } = await loadTestCourse(files);
  expect(editions[1].pages[0].code).toContain('"/de/lessons/b/#two"');
  expect(formattedDiagnostics).toEqual([expect.stringMatching(/^b.de.md:5:1 .* has no anchor "two"/)]);
});

test('settings, the glossary and runs have translations', async () => {
  const createRun = (title) => `title: ${title}\nprompt: Go\nturns:\n  - say: Done\n`;
  const { editions, formattedDiagnostics } = await loadTestCourse({
    'part/a.mdx': '# A\n\n<Stepper run="fix" />',
    'part/a.de.mdx': '# A\n\n<Stepper run="fix" />\n\nEin <Term>Zug</Term>.',
    'course.yaml': 'title: Course\ntagline: Shared',
    'course.de.yaml': 'title: Kurs\nmodules:\n  part: { title: Teil }',
    'glossary.de.yaml': 'Zug: Eine Antwort.',
    'runs/fix.yaml': createRun('Fix'),
    'runs/fix.de.yaml': createRun('Korrektur'),
  });
  expect(formattedDiagnostics).toEqual([]);
  expect(
    editions.map(({ siteMetadata, outline, pages }) => [
      siteMetadata.title,
      outline.tagline,
      outline.modules[0].title,
      siteMetadata.hasGlossary,
      pages[0].widgets.Stepper.fix.run.title,
    ]),
  ).toEqual([
    ['Course', 'Shared', 'Part', false, 'Fix'],
    ['Kurs', 'Shared', 'Teil', true, 'Korrektur'],
  ]);
});

describe('a translated question', () => {
  test('has the id of the original', async () => {
    const { editions } = await loadTestCourse({
      'a.mdx': createQuestion('Why?'),
      'a.de.mdx': createQuestion('Warum?'),
    });
    expect(listTaskIds(editions[1])).toEqual(listTaskIds(editions[0]));
  });

  test('has its own id, with a warning, if its correct choice differs', async () => {
    const { editions, formattedDiagnostics } = await loadTestCourse({
      'a.mdx': createQuestion('Why?'),
      'a.de.mdx': createQuestion('Warum?', ' x'),
    });
    expect(listTaskIds(editions[1])).not.toEqual(listTaskIds(editions[0]));
    expect(formattedDiagnostics).toEqual([expect.stringMatching(/^a.de.mdx:1:1 .*not shared/)]);
  });
});

test.each([
  [
    'ru',
    'turns',
    '{n} ход|{n} хода|{n} ходов',
    [21, 3, 5, '1\u00a0001'],
    ['21 ход', '3 хода', '5 ходов', '1\u00a0001 ход'],
  ],
  ['fr', 'turns', '{n} tour|{n} tours', [0, 2], ['0 tour', '2 tours']],
  ['ar', 'turns', 'one|many', [0, 1, 2], ['many', 'one', 'many']],
  ['de', 'counter', '{n} | {total}', [1, 2], ['1 | 9', '2 | 9']],
  ['de', 'next', 'a|b', [1], ['a|b']],
  ['de', 'turns', 'a\\|b|c', [1, 2], ['a|b', 'c']],
])('in %s, the string %s as "%s" has the right variants', async (language, key, text, counts, expected) => {
  const { siteMetadata } = await loadTestCourse({
    'a.md': '# A',
    'course.yaml': `language: ${language}\nstrings:\n  stepper:\n    ${key}: '${text}'`,
  });
  const t = createTranslator(stepperStrings, siteMetadata.locale);
  expect(counts.map((n) => t(key, { n, total: 9 }))).toEqual(expected);
});

test('an invalid language tag is a located error', async () => {
  const { formattedDiagnostics } = await loadTestCourse({ 'a.md': '# A', 'course.yaml': 'language: en.' });
  expect(formattedDiagnostics).toEqual([
    'course.yaml:1:11 "en." is not a language tag. Write one such as en or pt-BR.',
  ]);
});

test("a translated run shares the original's goal ids, and its figures use the language's separators", async () => {
  const createRun = (goal) =>
    `title: T\nprompt: Go\nturns:\n  - calls: [{ write: a.txt, content: A }]\n  - say: Done\ngoals:\n  - text: ${goal}\n    hint: Wait.\n    happens: { changes: a.txt }\n`;
  const lesson = '<Stepper run="fix" interactive />\n\nIt sends <Stat run="fix" of="tokens" /> tokens.';
  const { editions, formattedDiagnostics } = await loadTestCourse({
    'a.mdx': lesson,
    'a.de.mdx': lesson,
    'runs/fix.yaml': createRun('Write it.'),
    'runs/fix.de.yaml': createRun('Schreib es.'),
  });
  expect(formattedDiagnostics).toEqual([]);
  expect(editions.map(listTaskIds)).toEqual([['fix/Write it.'], ['fix/Write it.']]);
  expect(editions.map(({ pages }) => Object.values(pages[0].widgets.Stat)[0].text)).toEqual([
    expect.stringMatching(/^\d,\d{3}$/),
    expect.stringMatching(/^\d\.\d{3}$/),
  ]);
  expect(createTranslator(stepperStrings, editions[1].siteMetadata.locale).formatSeconds(7700)).toBe('7,7');
});

describe('course.<tag>.yaml without a translated lesson', () => {
  const FILES = { 'a.md': '# A', 'course.de.yaml': 'title: Kurs' };

  test('publishes the language and its translated runs', async () => {
    const course = await loadTestCourse({
      ...FILES,
      'a.md': '# A\n\n[Run](/embed/fix/)',
      'course.yaml': 'embed: [fix]',
      'runs/fix.yaml': 'title: Fix\nprompt: Fix it.\nturns: [{ say: Done. }]',
      'runs/fix.de.yaml': 'title: Korrektur',
    });
    expect(listTitles(course)).toEqual({ en: ['a: A'], de: ['a: A'] });
    expect([course.formattedDiagnostics, course.unpublishedRunNames]).toEqual([[], []]);
  });

  test('is validated', async () => {
    const course = await loadTestCourse({
      ...FILES,
      'course.de.yaml': 'strings: { stepper: { next: "{x}" } }',
    });
    expect(course.formattedDiagnostics).toEqual([expect.stringContaining('Unknown placeholder {x}.')]);
  });

  test('is a warning if "languages" omits the tag', async () => {
    const course = await loadTestCourse({ ...FILES, 'course.yaml': 'languages: [fr]' });
    expect(Object.keys(listTitles(course))).toEqual(['en', 'fr']);
    expect(course.diagnostics.errors).toEqual([]);
    expect(course.formattedDiagnostics).toEqual([
      expect.stringMatching(/^course\.de\.yaml:1:1 .*Set "languages: \[fr, de\]"/),
    ]);
  });

  test.each(['bak', 'new', 'en'])('adds no language for the tag %s', async (tag) => {
    const course = await loadTestCourse({ 'a.md': '# A', [`course.${tag}.yaml`]: 'title: A' });
    expect([course.editions.length, course.formattedDiagnostics]).toEqual([1, []]);
  });
});
