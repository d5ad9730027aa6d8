import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Cache } from '../fs/cache.ts';
import { loadTestCourse, createTempDirectory, loadCourseDirectory } from './fixtures/courses.ts';
import { addSourceExcerpts } from './source-excerpts.ts';

const createRun = (call = 'read: a.py') =>
  `title: Fix\nworkspace: w\nprompt: Go\nturns:\n  - calls:\n      - ${call}\n  - say: Done\n`;
const BASE = {
  'one.mdx': '<Stepper run="fix" />',
  'runs/fix.yaml': createRun(),
  'workspaces/w/a.py': 'x = 1\n',
};
const TOKEN = `ghp_${'Zq7Lm2Xv9'.repeat(4)}`;

const listWorkspaceFiles = ({ embeds }) => Object.keys(embeds[0].run.files);
const listPublishedRuns = ({ embeds }) => embeds.map(({ run }) => run.name);

describe('ignore rules', () => {
  test.each([
    ['.gitignore', 'notes.txt'],
    ['.gitignore', '/workspaces/w/sub/'],
    ['.gitignore', '\uFEFF*.txt\r\n'],
    ['workspaces/.gitignore', 'w/sub/notes.txt'],
    ['workspaces/w/.gitignore', 'sub/'],
    ['workspaces/w/sub/.gitignore', '*'],
  ])('%s with %j excludes a workspace file', async (ignoreFile, patterns) => {
    const course = await loadTestCourse({
      ...BASE,
      [ignoreFile]: patterns,
      'workspaces/w/sub/notes.txt': 'private',
    });

    expect(course.formattedDiagnostics).toEqual([]);
    expect(listWorkspaceFiles(course)).toEqual(['a.py']);
  });

  test('a nested .gitignore can re-include a directory, and applies to its own directory only', async () => {
    const course = await loadTestCourse({
      ...BASE,
      '.gitignore': 'build/\n',
      'workspaces/w/[x]/.gitignore': '!build/\n/a.py\n',
      'workspaces/w/[x]/build/kept.txt': '',
      'workspaces/w/[x]/a.py': '',
      'workspaces/w/build/dropped.txt': '',
    });

    expect(listWorkspaceFiles(course)).toEqual(['[x]/build/kept.txt', 'a.py']);
  });

  test.each([
    ['*.log\n', ['a.py']],
    ['course/\n', ['a.py', 'run.log']],
  ])('with %j in the repository above the course, the workspace has %j', async (patterns, expected) => {
    const courseFiles = Object.entries({ ...BASE, 'workspaces/w/run.log': '' });
    const repository = createTempDirectory(
      Object.fromEntries(courseFiles.map(([path, text]) => [`course/${path}`, text])),
    );
    mkdirSync(`${repository}/.git`);
    writeFileSync(`${repository}/.gitignore`, patterns);

    expect(listWorkspaceFiles(await loadCourseDirectory(`${repository}/course`))).toEqual(expected);
  });

  test('editor backups and a virtual environment are excluded without a .gitignore', async () => {
    const excluded = ['a.py~', '#a.py#', 'a.py.bak', 'a.py.orig', 'venv/lib/site.py'];
    const course = await loadTestCourse({
      ...BASE,
      ...Object.fromEntries(excluded.map((path) => [`workspaces/w/${path}`, ''])),
    });

    expect(listWorkspaceFiles(course)).toEqual(['a.py']);
  });

  test('a symbolic link does not publish an ignored file', async () => {
    const root = createTempDirectory({ ...BASE, '.gitignore': 'private.txt', 'private.txt': 'private' });
    symlinkSync(`${root}/private.txt`, `${root}/workspaces/w/link.txt`);

    expect(listWorkspaceFiles(await loadCourseDirectory(root))).toEqual(['a.py']);
  });

  test('an ignored lesson is not published', async () => {
    const { pages } = await loadTestCourse({ ...BASE, '.gitignore': 'notes.md', 'notes.md': 'Private' });

    expect(pages.map(({ slug }) => slug)).toEqual(['one']);
  });

  test.each(['[a](a.json)', '```json file=a.json\n```', "import a from './a.json'\n\n{a.b}"])(
    'a cached lesson with %j reports a file that has become ignored',
    async (lesson) => {
      const root = createTempDirectory({ 'one.mdx': lesson, 'a.json': '{"b": 1}' });
      const cache = new Cache();
      expect((await loadCourseDirectory(root, cache)).formattedDiagnostics).toEqual([]);

      writeFileSync(`${root}/.gitignore`, '\n*.json');

      expect((await loadCourseDirectory(root, cache)).formattedDiagnostics).toEqual([
        expect.stringContaining('"a.json" is ignored by the pattern "*.json" in .gitignore:2'),
      ]);
    },
  );
});

describe('a run that reads an excluded file', () => {
  test.each([
    ['notes.txt', 'text', 'is ignored by the pattern "notes.txt" in .gitignore:1'],
    ['.env', 'text', 'is hidden'],
    ['utf16.txt', Buffer.from('\uFEFFtext', 'utf16le'), 'is not UTF-8 text'],
    ['latin.py', Buffer.from('# café', 'latin1'), 'is not UTF-8 text'],
  ])('reports the cause for %s', async (path, content, cause) => {
    const { formattedDiagnostics } = await loadTestCourse({
      ...BASE,
      '.gitignore': 'notes.txt',
      'runs/fix.yaml': createRun(`read: ${path}`),
      [`workspaces/w/${path}`]: content,
    });

    expect(formattedDiagnostics[0]).toContain(`runs/fix.yaml:6:9 "workspaces/w/${path}" ${cause}`);
    expect(formattedDiagnostics.join()).not.toContain('ENOENT');
  });
});

test('an unread text file in another encoding is a warning, and a binary file is not', async () => {
  const { formattedDiagnostics, diagnostics } = await loadTestCourse({
    ...BASE,
    'workspaces/w/latin.py': Buffer.from('# café', 'latin1'),
    'workspaces/w/image.png': Buffer.from([0x89, 0x50, 0, 0]),
  });

  expect(formattedDiagnostics).toEqual([expect.stringContaining('workspaces/w/latin.py:1:1')]);
  expect(diagnostics.errors).toEqual([]);
});

describe('credentials', () => {
  const SECRET_LINE = `GITHUB_TOKEN=${TOKEN}\n`;

  test.each([
    ['workspaces/w/prod.env', { 'workspaces/w/prod.env': SECRET_LINE }],
    ['two.md', { 'two.md': SECRET_LINE }],
    ['runs/fix.yaml', { 'runs/fix.yaml': `note: ${SECRET_LINE}${createRun()}` }],
    ['glossary.yaml', { 'glossary.yaml': `token: ${SECRET_LINE}` }],
    ['linked.txt', { 'two.md': '[a](linked.txt)', 'linked.txt': SECRET_LINE }],
    ['.env', { 'two.md': '```sh file=.env\n```', '.env': SECRET_LINE }],
    ['a.tsx', { 'two.mdx': "import A from './a.tsx'\n\n<A />", 'a.tsx': `export default () => '${TOKEN}';` }],
    ['sample-log.jsonl', { 'sample-log.jsonl': JSON.stringify({ text: SECRET_LINE }) }],
  ])('one in %s is a located error that does not quote it', async (file, files) => {
    const { diagnostics, directory } = await loadTestCourse({ ...BASE, ...files });

    expect(diagnostics.errors).toMatchObject([
      { file, line: 1, message: expect.stringContaining('credential') },
    ]);
    expect(JSON.stringify(addSourceExcerpts(diagnostics, directory))).not.toContain(TOKEN);
  });

  test.each([
    ['a draft', { '_drafts/two.md': SECRET_LINE }],
    ['an unused workspace', { 'workspaces/other/prod.env': SECRET_LINE }],
    [
      'lines that are not included',
      { 'two.md': '```sh file=a.sh lines=2\n```', 'a.sh': `${SECRET_LINE}ls\n` },
    ],
    ['an allowed variable', { 'two.md': SECRET_LINE, 'course.yaml': 'allowSecrets: [GITHUB_TOKEN]' }],
    ['an allowed file', { 'two.md': SECRET_LINE, 'course.yaml': 'allowSecrets: [two.md]' }],
  ])('one in %s is accepted', async (_description, files) => {
    expect((await loadTestCourse({ ...BASE, ...files })).formattedDiagnostics).toEqual([]);
  });
});

describe('runs', () => {
  const FILES = {
    ...BASE,
    'one.mdx': 'Text',
    'runs/fix.yaml': createRun('{ write: b.py, content: y }'),
    'runs/scratch.yaml': createRun(),
    'backlogs/b.yaml':
      'scope: a\nprompt: b\nredirect: c\nscenarios: [{ title: d, items: [{ task: e, run: fix }] }]',
    'exercises/e.yaml': 'title: E\nsolution: fix\nchecks: checks',
    'workspaces/checks/test_b.py': '',
  };
  const WIDGETS = [
    '<Stepper run="fix" />',
    'It has <Stat run="fix" of="calls" /> calls.',
    '<RunTable runs="fix" />',
    '<GrowLoop backlog="b" />',
    '<Exercise name="e" />',
  ];

  test.each(WIDGETS)('%s in a published lesson publishes its run', async (widget) => {
    const course = await loadTestCourse({ ...FILES, 'two.mdx': widget });

    expect(listPublishedRuns(course)).toEqual(['fix']);
    expect(course.unpublishedRunNames).toEqual(['scratch']);
  });

  test.each(WIDGETS)('%s in a draft publishes no run', async (widget) => {
    expect(listPublishedRuns(await loadTestCourse({ ...FILES, '_drafts/two.mdx': widget }))).toEqual([]);
  });

  test('a link to an unpublished run is an error', async () => {
    const { formattedDiagnostics } = await loadTestCourse({ ...FILES, 'one.mdx': '[a](/embed/scratch/)' });

    expect(formattedDiagnostics).toEqual([
      expect.stringContaining('List "scratch" under "embed" in course.yaml'),
    ]);
  });

  test('"embed" in course.yaml publishes a run', async () => {
    const course = await loadTestCourse({
      ...FILES,
      'one.mdx': '[a](/embed/scratch/)',
      'course.yaml': 'embed: [Scratch]',
    });

    expect(course.formattedDiagnostics).toEqual([]);
    expect(listPublishedRuns(course)).toEqual(['scratch']);
  });

  test('an unknown run under "embed" is a located error', async () => {
    const { formattedDiagnostics } = await loadTestCourse({ ...FILES, 'course.yaml': 'embed:\n  - scrach' });

    expect(formattedDiagnostics).toEqual([
      'course.yaml:2:5 There is no run "scrach". Did you mean "scratch"?',
    ]);
  });
});

describe('drafts', () => {
  test.each([
    ['module/_Drafts/two.md', 'Text'],
    ['two.md', '---\npublished: false\n---\nText'],
    ['two.md', '---\nPublished: "no"\n---\nText'],
    ['two.md', '---\n# One comment\n# Another\ndraft: true\n---\nText'],
    ['two.md', '+++\ntitle = "Two"\ndraft = true\n+++\nText'],
    ['two.mdx', '\uFEFF+++\r\nDraft = true\r\n+++\r\nText'],
  ])('%s with %j is a draft', async (file, text) => {
    const { pages, formattedDiagnostics } = await loadTestCourse({ ...BASE, [file]: text });

    expect(formattedDiagnostics).toEqual([]);
    expect(pages.map(({ slug }) => slug)).toEqual(['one']);
  });

  test('TOML front matter gives the title and date', async () => {
    const { pages } = await loadTestCourse({ 'one.md': '+++\ntitle = "Uno"\ndate = 2027-01-05\n+++\nText' });

    expect(pages[0]).toMatchObject({ title: 'Uno', date: '2027-01-05', summary: 'Text' });
  });

  test.each([
    ['+++\ntitle = "A"\n\ndarft = true\n+++\n', 'one.md:4:1 Unknown key "darft"'],
    ['+++\ntitle = "A"\ndraft: true\n+++\n', 'one.md:3:'],
    ['+++\ndraft = true\n', 'one.md:1:1 This front matter never ends.'],
  ])('TOML front matter %j is a located error', async (text, expected) => {
    const { formattedDiagnostics, diagnostics } = await loadTestCourse({ 'one.md': text });

    expect(formattedDiagnostics).toEqual([expect.stringContaining(expected)]);
    expect(diagnostics.errors).toHaveLength(1);
  });
});
