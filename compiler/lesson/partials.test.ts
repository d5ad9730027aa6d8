import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  createTempDirectory,
  loadCourseDirectory,
  loadTestCourse,
  renderPageHtml,
} from '../course/fixtures/courses.ts';
import { Cache } from '../fs/cache.ts';

const LESSON = "import Setup from '../shared/_setup.mdx';\n\n<Setup />";
const createFiles = (partial, files = {}) => ({
  'lessons/one.mdx': LESSON,
  'shared/_setup.mdx': partial,
  ...files,
});

async function renderLesson(files) {
  const { pages, formattedDiagnostics } = await loadTestCourse(files);
  expect(formattedDiagnostics).toEqual([]);
  return renderPageHtml(pages[0]);
}

test('links, images and included files resolve from the partial', async () => {
  const html = await renderLesson(
    createFiles('[One](../lessons/one.mdx) ![Dot](dot.svg)\n\n```js file=a.js\n```', {
      'shared/dot.svg': '<svg/>',
      'shared/a.js': 'let a;',
    }),
  );

  expect(html).toMatch(/href="\/lessons\/one\/".*src="\/assets\/dot-[^]*let a;/);
});

test('a partial that is used twice has its props, children and imported data', async () => {
  const html = await renderLesson(
    createFiles("import data from './data.json';\n\nOn {props.system} {data.version}\n\n{props.children}", {
      'shared/data.json': '{ "version": 3 }',
      'lessons/one.mdx': LESSON.replace(
        '<Setup />',
        '<Setup system="Linux">\nA\n</Setup>\n\n<Setup system="BSD" />',
      ),
    }),
  );

  expect(html).toMatch(/On Linux 3<\/p>\s*<p>A<\/p>\s*<p>On BSD 3/);
});

test("a partial's question is a task of the lesson, with the id that it would have there", async () => {
  const question = '<Question>\nWhy?\n\n- [x] A\n  > Yes\n- [ ] B\n  > No\n</Question>';

  const { outline } = await loadTestCourse(createFiles(question, { 'lessons/two.mdx': question }));

  const [includedTasks, ownTasks] = outline.modules[0].lessons.map(({ tasks }) => tasks);
  expect([includedTasks.length, includedTasks]).toEqual([1, ownTasks]);
});

test.each([
  ['one.md', '<!-- @include: ../shared/_a.md -->'],
  ['one.mdx', "import A from '/shared/_a.md';\n\n<A />"],
])('%s includes a .md partial as Markdown', async (name, source) => {
  const html = await renderLesson({
    [`lessons/${name}`]: source,
    'shared/_a.md': '---\ntitle: A\n---\n{a}<br>b',
  });

  expect(html).toBe('<p>{a}<br/>b</p>');
});

test.each([
  ['A\n\n[B](gone.md)', 'shared/_setup.mdx:3:1 Broken link'],
  ['A\n\n<Callout type="x">B</Callout>', 'shared/_setup.mdx:3:10 <Callout>'],
  ['A\n\n<br>', 'shared/_setup.mdx:3:1 MDX cannot parse <br>'],
  ["import A from './_setup.mdx';\n\n<A />", 'shared/_setup.mdx:1:1 Partials include each other in a cycle'],
  ["import A from './_setp.mdx';\n\n<A />", 'Did you mean "./_setup.mdx"?'],
  ['{props.name}', 'lessons/one.mdx:3:1 <Setup> requires the prop "name"'],
])('the partial %j is one located error', async (partial, expected) => {
  const { formattedDiagnostics } = await loadTestCourse(createFiles(partial));

  expect(formattedDiagnostics).toEqual([expect.stringContaining(expected)]);
});

test('editing a nested partial invalidates the cached lesson', async () => {
  const root = createTempDirectory(
    createFiles("import A from './_a.mdx';\n\n<A />", { 'shared/_a.mdx': 'Old' }),
  );
  const cache = new Cache(createTempDirectory({}));
  await loadCourseDirectory(root, cache);

  writeFileSync(join(root, 'shared/_a.mdx'), 'Edited');
  const { pages } = await loadCourseDirectory(root, cache);

  expect(renderPageHtml(pages[0])).toContain('Edited');
});

test('a lesson and its partial can use the same footnote label', async () => {
  const html = await renderLesson(
    createFiles('B[^1]\n\n[^1]: Inner', { 'lessons/one.mdx': `${LESSON}\n\nA[^1]\n\n[^1]: Outer` }),
  );

  expect(html).toMatch(/Inner[^]*Outer/);
});
