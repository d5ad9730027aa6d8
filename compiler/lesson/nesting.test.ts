import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { findExcessiveNesting } from './nesting.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { YamlFile } from '../yaml/yaml-file.ts';

const createLines = (count, createLine) =>
  Array.from({ length: count }, (_, index) => createLine(index)).join('\n');

describe.each([
  ['an indented list', (depth) => createLines(depth, (index) => `${'  '.repeat(index)}- a`)],
  ['a numbered list with tabs', (depth) => createLines(depth, (index) => `${'\t'.repeat(index)}1. a`)],
  ['a list in a quote', (depth) => createLines(depth - 1, (index) => `> ${'  '.repeat(index)}- a`)],
  ['quotes', (depth) => `${'> '.repeat(depth)}a`],
  ['brackets', (depth) => `${'[a '.repeat(depth)}${']'.repeat(depth)}`],
])('Markdown with %s', (_description, createMarkdown) => {
  test('is accepted at depth 50', () => expect(findExcessiveNesting(createMarkdown(50))).toBeUndefined());
  test('is rejected at depth 51', () => expect(findExcessiveNesting(createMarkdown(51))).toBeGreaterThan(0));
});

test.each([
  ['a long flat list', createLines(200, () => '- a')],
  ['half-open intervals', createLines(200, (index) => `| [0, ${index}) |`)],
  ['fenced code', `\`\`\`\n${'['.repeat(200)}\n\`\`\``],
  ['a long thematic break', '- '.repeat(80)],
])('%s is not nesting', (_description, markdown) => expect(findExcessiveNesting(markdown)).toBeUndefined());

describe.each([
  ['flow sequences', (depth) => '['.repeat(depth) + ']'.repeat(depth)],
  ['block mappings', (depth) => createLines(depth, (index) => `${' '.repeat(index)}a:`)],
  [
    'an alias',
    (depth) =>
      `a: &a ${'['.repeat(60)}${']'.repeat(60)}\nb: ${'['.repeat(depth - 61)}*a${']'.repeat(depth - 61)}`,
  ],
])('YAML with %s', (_description, createYaml) => {
  function listErrors(depth) {
    const diagnostics = new DiagnosticCollector();
    new YamlFile('a.yaml', createYaml(depth), diagnostics).parse(z.unknown());
    return diagnostics.errors.map(({ message }) => message);
  }

  test('is accepted at depth 100', () => expect(listErrors(100)).toEqual([]));
  test('is rejected at depth 101', () =>
    expect(listErrors(101)).toEqual(['Nesting exceeds the limit of 100 levels.']));
});
