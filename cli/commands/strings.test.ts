import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { createTempDirectory, loadCourseDirectory } from '#compiler/course/fixtures/courses.ts';
import { runStringsCommand } from './strings.ts';

const createCourse = (files = {}) =>
  createTempDirectory({ 'course.yaml': 'languages: [ru]\n', 'a.md': 'Text', ...files });

async function writeStrings(root, language = 'ru', file = 'course.ru.yaml') {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await runStringsCommand(language, root);
  const [addedCount, untranslatedCount] = log.mock.lastCall[0]
    .match(/(?<=Added |Untranslated: )\d+/g)
    .map(Number);
  return { text: readFileSync(join(root, file), 'utf8'), addedCount, untranslatedCount };
}

test('writes the English text, the placeholders and the plural forms', async () => {
  const { text } = await writeStrings(createCourse());

  expect(text).toContain(`    # {n} turn|{n} turns
    # Placeholders: {n}
    # Plural forms: one (1, 21, 31…)|few (2, 3, 4…)|many (0, 5, 6…)
    turns: ""`);
});

test('an empty entry is valid, and overrides nothing', async () => {
  const root = createCourse();
  await writeStrings(root);
  const { formattedDiagnostics, editions } = await loadCourseDirectory(root);

  expect([formattedDiagnostics, editions[1].siteMetadata.locale.strings.stepper]).toEqual([[], {}]);
});

test('a second run changes nothing, and counts what is still untranslated', async () => {
  const root = createCourse();
  const first = await writeStrings(root);
  const text = first.text.replace('back: ""', 'back:   Назад');
  writeFileSync(join(root, 'course.ru.yaml'), text);

  expect(await writeStrings(root)).toEqual({ text, addedCount: 0, untranslatedCount: first.addedCount - 1 });
});

test.each([
  '# first\nstrings:\n  stepper:\n    next: Далее # second\n',
  '\ufeff# first\r\nStrings: { Stepper: { Next: Далее } } # second\r\n',
  'title: Далее\nstrings: # first\n  stepper: # second\n',
  '# first\n\n# second Далее\n',
])('keeps the text and comments of %j', async (source) => {
  const root = createCourse({ 'course.ru.yaml': source });
  const { text } = await writeStrings(root);

  for (const expected of ['# first', '# second', 'Далее']) expect(text).toContain(expected);
  expect((await loadCourseDirectory(root)).formattedDiagnostics).toEqual([]);
});

test('lists the sections of only the components that the course uses', async () => {
  const { text } = await writeStrings(
    createCourse({ 'b.mdx': '<Question>\nWhy?\n\n- [x] A\n  > a\n- [ ] B\n  > b\n</Question>' }),
  );

  expect(Object.keys(parse(text).strings)).toContain('questions');
  expect(Object.keys(parse(text).strings)).not.toContain('levels');
});

test("writes the default language's strings to course.yaml", async () => {
  const { text } = await writeStrings(createCourse({ 'course.yaml': 'language: ru' }), 'RU', 'course.yaml');

  expect(parse(text)).toMatchObject({ language: 'ru', strings: { stepper: { next: '' } } });
});

test.each([
  ['russian', {}, 'not a known language tag'],
  ['xx', {}, 'not a known language tag'],
  ['en', {}, 'already in English'],
  ['de', { 'a.md': '[a](missing.md)' }, 'nothing was written'],
])('rejects %s with %j, and writes nothing', async (language, files, expectedMessage) => {
  const root = createCourse(files);

  await expect(runStringsCommand(language, root)).rejects.toThrow(expectedMessage);
  expect(readdirSync(root)).toEqual(['a.md', 'course.yaml']);
});

test.each([
  ['Шаг {n} / {всего}', 'Unknown placeholder {всего}.'],
  ['Шаг { n } / {total}', 'Unknown placeholder { n }.'],
  ['Шаг {n}', 'This string omits the placeholder {total}.'],
])('the placeholders of "%s" are reported', async (text, expectedMessage) => {
  const root = createCourse({ 'course.ru.yaml': `strings:\n  stepper:\n    counter: ${text}` });

  expect((await loadCourseDirectory(root)).diagnostics.sorted).toMatchObject([
    { file: 'course.ru.yaml', line: 3, message: expectedMessage },
  ]);
});

test.each([
  ['de', 'title: A', false],
  ['de', 'languages: []', true],
  ['fil', 'title: A', true],
])(
  'for %s with "%s", the instruction to list the language is printed: %s',
  async (language, settings, isExpected) => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    await runStringsCommand(language, createCourse({ 'course.yaml': settings }));

    expect(log.mock.lastCall[0].startsWith('To publish this language')).toBe(isExpected);
  },
);
