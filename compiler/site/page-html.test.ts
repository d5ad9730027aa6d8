import { expect, test } from 'vitest';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { createChunkGraph } from './chunk-graph.ts';
import { createPublishedPage, splitDocument } from './page-html.ts';
import { extractPageSections } from './search-index.ts';

const STYLESHEETS = new Map([['_next/static/chunks/a.css', 'p{color:red}']]);
const LINK = `<link rel="stylesheet" href="${BASE_PATH_PLACEHOLDER}/_next/static/chunks/a.css"/>`;

const createScript = (type, text) => `<script>self.__next_f.push([${type},${JSON.stringify(text)}])</script>`;
const createDocument = (scripts) =>
  `<!DOCTYPE html><html><head><meta charSet="utf-8"/>${LINK}</head><body><p>Text</p>` +
  `<script>(self.__next_f=self.__next_f||[]).push([0])</script>${scripts}</body></html>`;
const DOCUMENT = createDocument(createScript(1, '0:"a"\n'));

test('the base path is set wherever Next splits the payload', () => {
  const row = `1:"${BASE_PATH_PLACEHOLDER}/_next/a.js"\n`;
  for (let index = 0; index < row.length; index++) {
    const html = createDocument(createScript(1, row.slice(0, index)) + createScript(1, row.slice(index)));
    expect(splitDocument(html, '/a/b').payload).toBe('1:"/a/b/_next/a.js"\n');
  }
});

test('a character that is split between binary chunks is restored', () => {
  const scripts = [...Buffer.from('第')].map((byte) => createScript(3, Buffer.of(byte).toString('base64')));

  expect(splitDocument(createDocument(scripts.join('')), '').payload).toBe('第');
});

test('a published page has its stylesheet inline, and text in its payload cannot end the script', () => {
  const html = createDocument(createScript(1, '0:"</script>"').replace('</script>\\"', '\\u003c/script>\\"'));

  const page = createPublishedPage(html, STYLESHEETS, '/x', []);

  expect(page).toContain('<style>p{color:red}</style><link rel="stylesheet" href="/x/_next/');
  expect(page.match(/<\/script>/g)).toHaveLength(1);
});

test.each([
  ['payload', 'self.__next_f.push([1', 'self.__other.push([1', 'self.__next_f.push()'],
  ['start of the payload', '.push([0])', '.push([0,1])', 'self.__next_f.push()'],
  ['end', '</body></html>', '', 'a whole document'],
  ['complete content', '<p>', '<template id="B:0"></template><p>', 'Suspense'],
  ['stylesheet link', LINK, '', '<link>'],
  ['known stylesheet', 'a.css', 'b.css', 'b.css'],
  ['head', '</head>', '', '</head>'],
])('a document without the expected %s fails the build', (_name, text, replacement, message) =>
  expect(() => createPublishedPage(DOCUMENT.replace(text, replacement), STYLESHEETS, '', [])).toThrow(
    message,
  ),
);

test('a glossary without a searchable body fails the build', () =>
  expect(() => extractPageSections(DOCUMENT, { path: '/glossary/', route: '/glossary/', data: {} })).toThrow(
    'data-search-body',
  ));

test('chunks without the widget registry fail the build', () =>
  expect(() => createChunkGraph(new Map([['_next/static/chunks/a.js', '']]), ['static/chunks/b.js'])).toThrow(
    'every widget',
  ));
