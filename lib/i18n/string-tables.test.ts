import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { STRING_TABLES } from './string-tables.ts';
import type { StringTable } from './translator.ts';

const PACKAGE_ROOT = join(import.meta.dirname, '../..');
const TEXT_ATTRIBUTES = new Set(['aria-label', 'aria-valuetext', 'alt', 'label', 'placeholder', 'title']);
const CODE_ELEMENTS = new Set(['code', 'kbd']);
/** Only `dev` shows these, to the author, with the compiler's English diagnostics. */
const DEVELOPMENT_FILES = ['components/layout/live-reload.tsx'];

const listSourceFiles = (pattern: string) =>
  globSync(pattern, { cwd: PACKAGE_ROOT }).filter((file) => !file.endsWith('.test.ts'));
const readSourceFile = (file: string) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');
const hasLetters = (value: unknown) => typeof value === 'string' && /\p{L}/u.test(value);

function* walkSyntaxTree(node) {
  if (!node || typeof node !== 'object' || CODE_ELEMENTS.has(node.openingElement?.name.name)) return;
  yield node;
  for (const child of Object.values(node)) yield* walkSyntaxTree(child);
}

const componentFiles = listSourceFiles('{app,components}/**/*.{ts,tsx}')
  .filter((file) => !DEVELOPMENT_FILES.includes(file))
  .map((file) => {
    const source = readSourceFile(file);
    const lang = file.endsWith('.tsx') ? 'tsx' : 'ts';
    return { file, source, nodes: [...walkSyntaxTree(parseAst(source, { lang }))] };
  });

const tablesByExportName = new Map<string, StringTable>();
for (const file of listSourceFiles('lib/i18n/*.ts')) {
  for (const [name, value] of Object.entries<StringTable>(await import(join(PACKAGE_ROOT, file))))
    if (value.texts) tablesByExportName.set(name, value);
}

test.each([...tablesByExportName])('every key of %s is in STRING_TABLES', (_, { name, texts }) => {
  expect(STRING_TABLES.find((table) => table.name === name)?.texts).toMatchObject(texts);
});

test('no component has literal text outside a code element', () => {
  const literals = componentFiles.flatMap(({ file, nodes }) =>
    nodes
      .map((node) =>
        node.type === 'JSXAttribute' && TEXT_ATTRIBUTES.has(node.name.name)
          ? node.value
          : node.type === 'JSXText' && node,
      )
      .filter((node) => hasLetters(node?.value))
      .map(({ value }) => `${file}: ${value.trim()}`),
  );

  expect(literals).toEqual([]);
});

test('no stylesheet generates words', () => {
  const files = listSourceFiles('{app,components}/**/*.css');

  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => /\scontent: '[^']*\p{L}/u.test(readSourceFile(file)))).toEqual([]);
});

test('every call with the literal key of a plural string passes n', () => {
  const pluralCalls = componentFiles.flatMap(({ file, source, nodes }) => {
    const tables = [...tablesByExportName].filter(([name]) => source.includes(name));
    const isPluralKey = (key) => tables.some(([, { texts }]) => texts[key]?.includes('|'));
    return (
      nodes
        .filter((node) => node.type === 'CallExpression' && /^t$|T$/.test(node.callee.name))
        .filter((node) => isPluralKey(node.arguments[0]?.value))
        // Values that are not an object literal cannot be checked statically.
        .filter(({ arguments: [, values] }) => !values || values.type === 'ObjectExpression')
        .map(({ arguments: [key, values] }) => ({
          location: `${file}: ${key.value}`,
          hasCount: values?.properties?.some((property) => property.key?.name === 'n'),
        }))
    );
  });

  expect(pluralCalls.length).toBeGreaterThan(0);
  expect(pluralCalls.filter(({ hasCount }) => !hasCount)).toEqual([]);
});
