import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { createTempDirectory, loadCourseDirectory } from '#compiler/course/fixtures/courses.ts';
import { settingsSchema } from '#compiler/resources/settings.ts';
import { runSchema } from '#compiler/resources/runs/schema.ts';
import { WIDGETS } from '#compiler/widgets/registry.ts';

const readTextFile = (file) => readFileSync(file, 'utf8');
const DOC_PATHS = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function listSchemaKeys(schema) {
  const keys = new Set();
  JSON.stringify(z.toJSONSchema(schema, { unrepresentable: 'any' }), (key, value) => {
    if (key === 'properties') Object.keys(value).forEach((name) => keys.add(name));
    return key === 'strings' ? undefined : value;
  });
  return [...keys];
}

const findUndocumentedNames = (docPath, names) =>
  names.filter((name) => !new RegExp(`\`${name}[\`:]`).test(readTextFile(docPath)));

test('the examples with a file name make a course that passes check and verify', async () => {
  const examples = DOC_PATHS.flatMap((docPath) => [
    ...readTextFile(docPath).matchAll(/^(`{3,})\w+ title="(.+)"\n([^]*?)^\1$/gm),
  ]);
  const courseDirectory = createTempDirectory(
    Object.fromEntries(examples.map(([, , path, text]) => [path, text])),
  );
  const { formattedDiagnostics, pages } = await loadCourseDirectory(courseDirectory);
  expect(formattedDiagnostics).toEqual([]);
  expect(pages.map(({ slug }) => slug)).toEqual(['discount', 'tally', 'components', 'walkthrough']);
  expect(
    execFileSync(process.execPath, ['cli/bin.mjs', 'verify', courseDirectory], { encoding: 'utf8' }),
  ).toContain('3 runs, 1 command, 1 exercise, 1 level: 0 errors');
});

test('the reference documents every component, prop and key', () => {
  const widgets = Object.entries(WIDGETS).flatMap(([name, { propsSchema }]) => [
    name,
    ...listSchemaKeys(propsSchema),
  ]);
  expect(findUndocumentedNames('docs/lessons.md', widgets)).toEqual([]);
  expect(
    findUndocumentedNames('docs/data-files.md', [runSchema, settingsSchema].flatMap(listSchemaKeys)),
  ).toEqual([]);
});

test.each(DOC_PATHS)('%s links only to files that exist', (docPath) => {
  const targets = [...readTextFile(docPath).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, path]) =>
    join(dirname(docPath), path),
  );
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});

test.each(DOC_PATHS)('%s passes --no to npx, which would otherwise install from the registry', (docPath) => {
  expect(readTextFile(docPath)).not.toMatch(/npx turn-by-turn/);
});
