import { symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Cache } from '../fs/cache.ts';
import {
  loadTestCourse,
  createTempDirectory,
  renderPageHtml,
  loadCourseDirectory,
} from './fixtures/courses.ts';

const RUN = 'title: Fix\nworkspace: w\nprompt: Go\nturns:\n  - calls:\n      - read: a.py\n  - say: Done\n';
const BASE = { 'one.mdx': '# One\n', 'runs/fix.yaml': RUN, 'workspaces/w/a.py': 'x = 1\n' };

describe('a mistake is reported with its location and remedy', () => {
  test.each([
    ['<Steper run="fix" />', ':1:1 Unknown component <Steper>. Did you mean "Stepper"?'],
    ['<Stepper run="fixx" />', ':1:1 There is no run "fixx". Did you mean "fix"?'],
    ['<Stepper run="fix" veiw="table" />', ':1:20 <Stepper>: Unknown prop "veiw". Did you mean "view"?'],
    ['Hi {name}', ':1:4 MDX reads {name} as code, and "name" is not defined. Write \\{name\\}'],
    ['Sets {1,2}', 'Write \\{1,2\\}'],
    ['<!-- note -->', 'Write {/* note */}'],
    ['See <https://example.com>', 'Write [https://example.com](https://example.com)'],
    ['If a <5 then', 'Write \\<5'],
    ['a<br>b', 'Write <br />'],
    ['The {http://x}entry tag', 'Write \\{http://x\\}entry'],
    ['x\n\n<Callout>\nopen', ':3:1 <Callout> is not closed'],
    ['[a](onee.mdx)', '"onee.mdx" does not exist. Did you mean "one.mdx"?'],
    ['## Here\n\n[a](#hear)', ':3:1 "/lessons/one/" has no anchor "hear". Did you mean "here"?'],
    ['![a](http://example.com/a.png)', 'Use https, or copy the file into the course.'],
    ['![a](gone.png)', 'There is no file "gone.png".'],
    ['```py file="../../etc/passwd"\n```', /outside the course|There is no file/],
    [
      '```pyhton\nx\n```',
      'Unknown language "pyhton": the block is shown as plain text. Did you mean "python"?',
    ],
    [
      '<Question>\nWhy?\n\n- [ ] A\n  > No\n- [ ] B\n  > No\n</Question>',
      'This question has no correct choice. Mark each correct choice with [x].',
    ],
    ['<WhatNext run="fix" step={3} />', 'has no step after step 3'],
    ['A <Term>word</Term>', 'The glossary has no "word". Add it to glossary.yaml.'],
    ["import One from './one.mdx'\n\n<One />", "A lesson can't include another"],
    [
      'export const boom = () => { throw new Error("no") }\n\n{boom()}',
      'This lesson fails when rendered: no',
    ],
    ['---\ndarft: true\n---\n', ':2:1 Unknown key "darft". Did you mean "draft"?'],
    [`${'>'.repeat(5000)} deep`, 'Nesting exceeds the limit of 50 levels'],
    ['x'.repeat(2 ** 20 + 1), 'the limit is 1 MB'],
  ])('in a lesson, case %#', async (lesson, expected) => {
    expect((await loadTestCourse({ ...BASE, 'one.mdx': lesson })).formattedDiagnostics).toEqual([
      expect[typeof expected === 'string' ? 'stringContaining' : 'stringMatching'](expected),
    ]);
  });

  const bomb = [...'abcdefghi']
    .map((name, n) => `${name}: &${name} [${Array(9).fill(n ? `*${'abcdefghi'[n - 1]}` : 'x')}]`)
    .join('\n');
  const offer =
    'offers:\n  - text: Hi\n    replies:\n      - turns: [{ say: A }]\n      - turns: [{ say: B }]\n';

  test.each([
    [RUN.replace('title', 'titel'), 'runs/fix.yaml:1:1 Unknown key "titel". Did you mean "title"?'],
    [RUN.replace('a.py', 'b.py'), /fix.yaml:6:9 This call fails: ENOENT.*Did you mean "a.py"/],
    [
      RUN.replace('read: a.py', '{ edit: a.py, edits: [{ oldText: x = 2, newText: y }] }'),
      'The file has no "x = 2" by then. Did you mean "x = 1"?',
    ],
    [RUN.replace('a.py', '../../x'), '"../../x" is outside the workspace.'],
    [
      RUN.replace('read: a.py', 'bash: ls'),
      'This command has no recorded output. Run "npx --no turn-by-turn verify --update"',
    ],
    [RUN.replace('workspace: w', 'workspace: ../..'), 'There is no workspace "../.." inside the course.'],
    [RUN.replace('workspace: w', 'after: fix'), ':2:8 Circular "after" dependency: fix → fix.'],
    [RUN.replace('  - calls', '\t- calls'), /:5:1 Invalid YAML.*Indent with spaces/],
    [RUN + offer, ':12:9 This reply is unreachable.'],
    [`${RUN}  - say: More\n`, 'the turns after this one are unreachable'],
    [RUN.replace('title: ', 'title:\u00a0'), ':1:7 Invalid no-break space (U+00A0).'],
    [`\`\`\`yaml\n${RUN}\`\`\``, ':1:1 Unexpected Markdown code fence.'],
    [bomb, 'YAML alias expansion exceeds the limit of 1000.'],
  ])('in a run, case %#', async (run, expected) => {
    expect((await loadTestCourse({ ...BASE, 'runs/fix.yaml': run })).formattedDiagnostics.join('\n')).toMatch(
      expected,
    );
  });

  test.each([
    ['accent: #0b6bcb', '#0b6bcb is read as a comment. Write accent: "#0b6bcb"'],
    ['strings:\n  stepper:\n    nxt: Weiter', 'course.yaml:3:5 Unknown key "nxt". Did you mean "next"?'],
    [
      'strings:\n  stepper:\n    counter: "{n} von {totl}"',
      'Unknown placeholder {totl}. Did you mean "total"?',
    ],
    ['logo: ../x.png', 'is outside the course'],
  ])('in course.yaml, %j', async (settings, expected) => {
    expect(
      (await loadTestCourse({ ...BASE, 'course.yaml': settings })).formattedDiagnostics.join('\n'),
    ).toContain(expected);
  });

  test('for every file at once', async () => {
    const { formattedDiagnostics } = await loadTestCourse({
      ...BASE,
      'one.mdx': '<A />\n\n{b}\n\n[c](d.md)',
      'two.mdx': '<',
      'runs/fix.yaml': 'title: x',
    });
    expect(formattedDiagnostics.map((text) => text.split(':').slice(0, 2).join(':'))).toEqual([
      'one.mdx:1',
      'one.mdx:3',
      'one.mdx:5',
      'runs/fix.yaml:1',
      expect.stringContaining('two.mdx'),
    ]);
  });

  test('for a link that leads out of the course', async () => {
    const root = createTempDirectory({ 'one.md': '![a](a.png)' });
    symlinkSync(`${createTempDirectory({ secret: 'x' })}/secret`, `${root}/a.png`);
    const { formattedDiagnostics, assets } = await loadCourseDirectory(root);
    expect([formattedDiagnostics, assets]).toEqual([[expect.stringContaining('is outside the course')], {}]);
  });
});

test('a workspace is found whatever the case of its name', async () => {
  const { formattedDiagnostics, embeds } = await loadTestCourse({
    ...BASE,
    'course.yaml': 'embed: [fix]',
    'runs/fix.yaml': RUN.replace(': w', ': W'),
  });
  expect([formattedDiagnostics, embeds[0].run.files]).toEqual([[], { 'a.py': 'x = 1\n' }]);
});

test('a bare directory is a course, with slugs and modules from its names', async () => {
  const files = [
    '10 Last.md',
    '2-basics/README.md',
    '2-basics/1-intro.md',
    '3-more/intro.mdx',
    '3-more/Ça va.md',
    '4-alone/index.md',
  ];
  const { outline, formattedDiagnostics } = await loadTestCourse(
    Object.fromEntries(files.map((file) => [file, 'Text'])),
  );
  expect(formattedDiagnostics).toEqual(Array(2).fill(expect.stringContaining('"intro" collides')));
  expect(outline.modules.map(({ title, lessons }) => [title, lessons.map(({ slug }) => slug)])).toEqual([
    ['Basics', ['basics', 'basics-intro']],
    ['More', ['ça-va', 'more-intro']],
    ['Alone', ['alone']],
    [undefined, ['last']],
  ]);
  expect((await loadTestCourse({ '1-a.md': 'x', '2-a.md': 'y' })).formattedDiagnostics).toEqual([
    expect.stringContaining('both have the slug "a"'),
  ]);
});

test.each([
  ['a <entry> b', 'a &lt;entry&gt; b'],
  ['List<Object> and {1,2}', 'List&lt;Object&gt; and {1,2}'],
  ['5~10 or 20~30', '5~10 or 20~30'],
  ['a<br>b <span style="color: red">c</span>', 'a<br/>b <span style="color:red">c</span>'],
  ['> [!TIP]\n> Try', '<aside title="tip"><p>Try</p></aside>'],
  ['import this', '<p>import this</p>'],
  ['---\n\nAfter a rule\n\n---\n', '<hr/>\n<p>After a rule</p>'],
  ['```py file="w/a.py"\n```', 'x = 1'],
  ['[a](./ONE.mdx#one)', 'href="/lessons/one/#one"'],
])('Markdown %j comes through', async (text, html) => {
  const { pages, formattedDiagnostics } = await loadTestCourse({ ...BASE, 'two.md': text });
  expect(formattedDiagnostics).toEqual([]);
  expect(renderPageHtml(pages[1])).toContain(html);
});

test('files saved with a BOM and CRLF give the same course', async () => {
  const files = {
    ...BASE,
    'one.mdx': '---\ntitle: One\ndate: 2027-01-05\n---\n\n<Stepper run="Fix" />\n',
    'course.yaml': 'Title: Mine\nid: x\n',
  };
  const [clean, saved] = [
    await loadTestCourse(files),
    await loadTestCourse(
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
      ),
    ),
  ];
  expect([saved.formattedDiagnostics, saved.siteMetadata, saved.pages]).toEqual([
    [],
    clean.siteMetadata,
    clean.pages,
  ]);
  expect([clean.siteMetadata.title, clean.pages[0].date]).toEqual(['Mine', '2027-01-05']);
});

test('a cached lesson follows the file that it includes', async () => {
  const [root, cache] = [
    createTempDirectory({ ...BASE, 'one.mdx': '```py file="w/a.py"\n```' }),
    new Cache(createTempDirectory({})),
  ];
  await loadCourseDirectory(root, cache);
  writeFileSync(`${root}/workspaces/w/a.py`, 'x = 22\n');
  expect(renderPageHtml((await loadCourseDirectory(root, cache)).pages[0])).toBe('x = 22');
});

test('nothing of a draft, a hidden file or an unused captured run is published', async () => {
  const captured = 'title: Log\norigin: captured\nprompt: Go\nturns:\n  - say: Done\n';
  const course = await loadTestCourse({
    ...BASE,
    'two.mdx': '---\ndraft: true\n---\n![a](a.svg)\n\n<Stepper run="fix" />',
    'a.svg': '<svg/>',
    'runs/log.yaml': captured,
    'runs/other.yaml': RUN,
    'course.yaml': 'embed: [other]',
    'workspaces/w/.env': 'KEY=1',
  });
  expect([
    course.pages.length,
    course.assets,
    course.embeds.map(({ run }) => [run.name, Object.keys(run.files)]),
  ]).toEqual([1, {}, [['other', ['a.py']]]]);
});

test('editing a question changes its id alone', async () => {
  const question = (text) => `<Reveal>\n${text}\n\n> Because.\n</Reveal>\n\n`;
  const idsOf = async (...texts) =>
    (
      await loadTestCourse({ 'one.mdx': texts.map(question).join('') })
    ).outline.modules[0].lessons[0].tasks.map(({ id }) => id);
  const [before, after] = [await idsOf('Why?', 'How?'), await idsOf('How?', 'Why not?')];
  expect([after[0] === before[1], before.includes(after[1])]).toEqual([true, false]);
});
