import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Cache } from '../fs/cache.ts';
import {
  createTempDirectory,
  loadCourseDirectory,
  loadTestCourse,
  renderPageHtml,
} from './fixtures/courses.ts';

const FILES = { 'lessons/a.md': '# A\n', 'course.yaml': 'stylesheet: css/theme.css\n' };
const readCss = ({ assets }, path) => assets[path.replace('/assets/', '')].text;
const loadWithCss = (css, files = {}) => loadTestCourse({ ...FILES, 'css/theme.css': css, ...files });
const listCopiedFiles = ({ assets }) => Object.values(assets).flatMap(({ from }) => from ?? []);

test('the documented variables are those of the theme', () => {
  const [rootRule] = readFileSync('components/ui/theme.css', 'utf8').split('}');
  const documentedNames = readFileSync('docs/appearance.md', 'utf8').match(/(?<=^\| `)--[\w-]+/gm);
  expect(documentedNames.sort()).toEqual(rootRule.match(/--[\w-]+(?=:)/g).sort());
});

test('imports are inlined, and a referenced file gets a relative URL', async () => {
  const course = await loadWithCss("\uFEFF@import 'Parts/b.css';\r\n", {
    'css/parts/b.css': 'p { background: url("../../my%20Café.svg?v=1#dot") }',
    'my Café.svg': '<svg/>',
  });
  expect(course.formattedDiagnostics).toEqual([]);
  const [, name] = /^p\{background:url\(([^/]+)#dot\)\}$/m.exec(
    readCss(course, course.siteMetadata.stylesheet),
  );
  expect(course.assets[name]).toEqual({ from: 'my Café.svg' });
});

test("an installed package's stylesheet is published with its font", async () => {
  const course = await loadWithCss("@import 'typeface/index.css';", {
    '.gitignore': 'node_modules/\n',
    'node_modules/typeface/index.css': '@font-face { src: url(./a.woff2) }',
    'node_modules/typeface/a.woff2': 'wOF2',
  });
  expect(course.formattedDiagnostics).toEqual([]);
  expect(listCopiedFiles(course)).toEqual(['node_modules/typeface/a.woff2']);
});

test.each([
  ['p { background: url(a.png) }', 'There is no file "css/a.png"'],
  ['p { background: url(private.png) }', 'is ignored by the pattern'],
  ["@import 'private.css';", 'is ignored by the pattern'],
  ["@import 'absent.css';", 'Could not resolve'],
  ['@font-face { src: url(https://example.org/a) }', 'add https://example.org to "origins"'],
  ["@import 'https://fonts.googleapis.com/css2';", 'and https://fonts.gstatic.com to "origins"'],
  ['p { background: url(http://example.org/a.png) }', 'blocks the image'],
])('%s is an error at its line', async (css, expectedText) => {
  const files = { '.gitignore': 'private.*\n', 'css/private.png': '', 'css/private.css': '' };
  const { formattedDiagnostics } = await loadWithCss(`\n${css}`, files);
  expect(formattedDiagnostics).toEqual([expect.stringMatching(/^css\/theme\.css:2:/)]);
  expect(formattedDiagnostics[0]).toContain(expectedText);
});

test('a font from a listed origin and an https image are allowed', async () => {
  const course = await loadWithCss(
    '@font-face { src: url(https://example.org/a) } p { background: url(https://example.com/b.png) }',
    { 'course.yaml': 'stylesheet: css/theme.css\norigins: [https://example.org]\n' },
  );
  expect(course.formattedDiagnostics).toEqual([]);
  expect(readCss(course, course.siteMetadata.stylesheet)).toContain('url(https://example.org/a)');
});

test.each([
  'p{background:url(../b.css)}',
  'p{background:url(link.css)}',
  "@import '../b.css';",
  "@import 'link.css';",
])('%s cannot publish a file outside the course', async (css) => {
  const root = createTempDirectory({
    'b.css': 'b{color:red}',
    'course/a.md': '# A\n',
    'course/course.yaml': 'stylesheet: a.css\n',
    'course/a.css': css,
  });
  symlinkSync('../b.css', `${root}/course/link.css`);
  const course = await loadCourseDirectory(`${root}/course`);
  expect(course.formattedDiagnostics).toEqual([expect.stringMatching(/^a\.css:1:.*outside the course/)]);
  expect(course.assets).toEqual({});
});

test('a font sets the variable of its role', async () => {
  const course = await loadTestCourse({
    ...FILES,
    'course.yaml': 'fonts: [{ role: headings, file: a.woff2, weight: 100 900 }]\n',
    'a.woff2': 'wOF2',
  });
  expect(readCss(course, course.siteMetadata.stylesheet)).toMatch(
    /url\("a-\w+\.woff2"\);font-weight:100 900.*--serif:course-headings/,
  );
  expect(listCopiedFiles(course)).toEqual(['a.woff2']);
});

test.each([
  ['stylesheet: absent.css', 'absent.css'],
  ['stylesheet: lessons/a.md', 'is not a CSS file'],
  ['fonts: [{ role: body, file: "https://example.org/a.woff2" }]', 'Download it'],
  ['fonts: [{ role: body, file: lessons/a.md }]', 'is not a WOFF2'],
  ['footerLinks: [{ title: A, url: example.org }]', 'Write an https:'],
  ['footerLinks: [{ title: A, url: /lessons/b/ }]', 'Broken link'],
])('%s is an error at its line', async (line, expectedText) => {
  const { formattedDiagnostics } = await loadTestCourse({ ...FILES, 'course.yaml': `title: A\n${line}\n` });
  expect(formattedDiagnostics).toEqual([expect.stringMatching(/^course\.yaml:2:/)]);
  expect(formattedDiagnostics[0]).toContain(expectedText);
});

test('a translation replaces the footer links', async () => {
  const { editions } = await loadTestCourse({
    ...FILES,
    'lessons/a.de.md': '# A\n',
    'course.yaml': 'footerLinks: [{ title: Help, url: /lessons/a/ }]\n',
    'course.de.yaml': 'footerLinks: [{ title: Hilfe, url: /lessons/a/ }]\n',
  });
  expect(editions.map(({ siteMetadata }) => siteMetadata.footerLinks[0].title)).toEqual(['Help', 'Hilfe']);
});

test('a lesson links the CSS that it imports, and a change of a nested import invalidates its cache entry', async () => {
  const root = createTempDirectory({
    'lessons/a.mdx': "import './a.css';\n\n# A\n",
    'lessons/a.css': "@import './b.css';",
    'lessons/b.css': 'p{color:red}',
  });
  const cache = new Cache(createTempDirectory({}));
  async function readLessonCss() {
    const course = await loadCourseDirectory(root, cache);
    return readCss(course, /rel="stylesheet" href="(.+?)"/.exec(renderPageHtml(course.pages[0]))[1]);
  }
  expect(await readLessonCss()).toBe('p{color:red}\n');
  writeFileSync(`${root}/lessons/b.css`, 'p{color:green}');
  expect(await readLessonCss()).toBe('p{color:green}\n');
});

test.each([
  ['footerLinks: [{ title: A, url: www.example.org }]', 'url', 'Did you mean "https://www.example.org"?'],
  ['footerLinks: [{ title: A, url: about.md }]', 'url', 'Write an https:'],
  ['fonts: [{ role: body, file: "https://example.org/a.woff2" }]', 'file', 'A font must be a file'],
  ['fonts: [{ role: body, file: a.woff2, weight: bold }]', 'weight', 'Write a weight'],
  ['embedOrigins: [https://example.org/a]', 'embedOrigins', 'Write an origin'],
])('the error for %s names the key and has a hint', async (line, key, expectedHintPrefix) => {
  const { diagnostics } = await loadTestCourse({ ...FILES, 'course.yaml': line });
  expect(diagnostics.errors).toMatchObject([{ message: expect.stringContaining(`"${key}" cannot be "`) }]);
  expect(diagnostics.errors[0].hint.slice(0, expectedHintPrefix.length)).toBe(expectedHintPrefix);
});
