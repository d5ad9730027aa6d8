import { expect, test } from 'vitest';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { createLaunchPage, createManifest } from './documents.ts';
import { validateTrackedCourse } from './package.ts';
import { convertTextRows, relocateFile, relocatePage } from './relocate.ts';

test('text rows become JSON rows, by their length in bytes', () => {
  expect(convertTextRows('1:["é"]\na:T4,$é\nb:T1,x2:null\n')).toBe('1:["é"]\na:"$$é\\n"\nb:"x"\n2:null\n');
});

test.each([
  ['assets/a.css', `url(${BASE_PATH_PLACEHOLDER}/assets/b.woff2)`, 'url(../assets/b.woff2)'],
  ['assets/a.js', `f("${BASE_PATH_PLACEHOLDER}/b")`, 'f((globalThis.lmsBasePath+"/b"))'],
])('%s does not depend on the base path', (file, content, expected) => {
  expect(relocateFile(file, content)).toBe(expected);
});

test('a base path that cannot be replaced is an error', () => {
  expect(() => relocateFile('a.json', `"${BASE_PATH_PLACEHOLDER}"`)).toThrow('a.json');
});

test('a frame of an embed names its index file', () => {
  expect(relocatePage(`<iframe src="${BASE_PATH_PLACEHOLDER}/embed/a/#step=1">`)).toContain(
    '/a/index.html#step=1',
  );
});

test('the manifest escapes the title and encodes file names', () => {
  const manifest = createManifest({ id: '1', title: 'Q&A <b>' }, ['lessons/é/index.html']);

  expect(manifest).toContain('<title>Q&#38;A &#60;b&#62;</title>');
  expect(manifest).toContain('<file href="lessons/%C3%A9/index.html"/>');
});

test('a course whose results exceed suspend data is refused', () => {
  const validateLessons = (length) =>
    validateTrackedCourse({
      id: 'c',
      routes: [],
      lessons: Array.from({ length }, (_, index) => ({ slug: `l${index}`, tasks: [] })),
    });

  expect(() => validateLessons(750)).not.toThrow();
  expect(() => validateLessons(751)).toThrow(/751 results.*Split it/);
});

test('the launch page styles its notice for both color schemes, and its button', () => {
  const html = createLaunchPage({ title: 'A', locale: { language: 'en', strings: {} }, languages: [] }, {});

  expect(html).toMatch(/#notice \{ background: light-dark\(.+ color: light-dark\(/);
  expect(html).toMatch(/#dismiss \{.+font: inherit/);
});
