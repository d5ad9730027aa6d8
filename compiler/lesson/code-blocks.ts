import { posix } from 'node:path';
import type { Code, Parents, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { splitLines } from '#machines/types/file-map.ts';
import { BYTES_PER_MB, hashContent } from '../fs/course-directory.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { highlightCode, listLanguages, inferLanguage } from '../highlight/highlight.ts';
import type { CodeLine } from '#lib/code-lines.ts';
import { applyMarkerComments, extractCommands, isLiteralLanguage } from './code-notation.ts';
import type { LessonContext } from './context.ts';
import { createElement } from '../widgets/jsx.ts';

const MAX_INCLUDED_BYTES = 1 * BYTES_PER_MB;

/** Parses a fence's info string, such as `python title="a.py" {2,4-6}`. */
function parseInfoString({ lang, meta }: Code) {
  const info = [lang, meta].join(' ');
  const pairs = [...info.matchAll(/(\w+)=(?:"([^"]*)"|'([^']*)'|(\S+))/g)];
  const options = new Map(pairs.map(([, name = '', ...values]) => [name.toLowerCase(), values.join('')]));
  const marked = /(?<!=)\{([\d\s,-]+)\}/.exec(info)?.[1];
  // mdBook separates attributes with commas, as in `rust,ignore`. MkDocs accepts `{ .python }`.
  const language = /^\{ ?\.([\w+#-]+)/.exec(info)?.[1] ?? /^[^\s{=,]+(?![^\s{,]*=)/.exec(info)?.[0] ?? '';
  return { language: language.toLowerCase(), options, marked };
}

/** Parses ranges such as `2,4-6` into a predicate on line numbers, and reports any range outside `lineCount`. */
function parseLineRanges(
  text: string,
  lineCount: number,
  node: Code,
  { diagnostics, getLocation }: LessonContext,
) {
  const ranges = text.split(',').map((part) => part.split('-').map(Number));
  if (ranges.some(([from = 0, to = from]) => !(from >= 1 && from <= to && to <= lineCount))) {
    diagnostics.addError(
      getLocation(node),
      `"${text}" is outside the range of 1 to ${lineCount} lines.`,
      `Write lines such as 1,3-5, up to ${lineCount}.`,
    );
  }
  return (line: number) => ranges.some(([from = 0, to = from]) => from <= line && line <= to);
}

function readIncludedFile(file: string, node: Code, context: LessonContext): string | undefined {
  const { dependencyTracker, directory, diagnostics, getLocation } = context;
  const candidates = [posix.dirname(getLocation(node).file), 'workspaces', '.'].map((base) =>
    posix.join(base, file),
  );
  const path = candidates.map(dependencyTracker.resolvePath).find(Boolean);
  if (node.value.trim() !== '')
    return diagnostics.addError(
      getLocation(node),
      'This block has both "file" and text of its own.',
      'Remove one.',
    );
  if (!path) {
    const known = directory
      .listFilesRecursively('workspaces')
      .map((workspaceFile) => posix.relative('workspaces', workspaceFile));
    return diagnostics.addError(
      getLocation(node),
      `There is no file "${file}".`,
      formatSuggestion(file, known, 'Give a path from workspaces/ or from the lesson.'),
    );
  }
  dependencyTracker.trackFile(path);
  return directory.readText(path, MAX_INCLUDED_BYTES, diagnostics, getLocation(node));
}

async function createCodeBlock(node: Code, context: LessonContext) {
  const { options, marked, ...fence } = parseInfoString(node);
  const file = options.get('file');
  const texts = splitLines(
    `${(file === undefined ? node.value : readIncludedFile(file, node, context))?.replace(/\n$/, '') ?? ''}\n`,
  );
  const isDiff = fence.language === 'diff';
  let lines = texts.map((text): CodeLine => {
    const sign = isDiff && !/^(\+\+\+|---) /.test(text) ? text[0] : undefined;
    return sign === '+' || sign === '-' || sign === ' ' ? { sign, text: text.slice(1) } : { text };
  });

  const language = isDiff ? (options.get('lang') ?? '') : fence.language || inferLanguage(file ?? '');
  if (file === undefined && language && !isLiteralLanguage(language)) lines = applyMarkerComments(lines);
  const code = lines.map(({ text }) => text).join('\n');
  const key = hashContent(`${language} ${code}`);
  const spans = context.previousHighlights[key] ?? (await highlightCode(code, language));
  if (spans) context.metadata.highlights[key] = spans;
  if (!spans && fence.language) {
    const hint = formatSuggestion(language, await listLanguages(), 'Write "text" to say that this is meant.');
    context.diagnostics.addWarning(
      context.getLocation(node),
      `Unknown language "${language}": the block is shown as plain text.`,
      hint,
    );
  }
  lines = lines.map((line, index) => (spans?.[index] ? { ...line, spans: spans[index] } : line));

  const excerpt = options.get('lines');
  if (excerpt !== undefined) {
    const isShown = parseLineRanges(excerpt, lines.length, node, context);
    lines = lines.filter((_, index) => isShown(index + 1));
  }
  if (marked !== undefined) {
    const isMarked = parseLineRanges(marked, lines.length, node, context);
    lines = lines.map((line, index) =>
      isMarked(index + 1) && (!line.sign || (line.sign === ' ' && !isDiff)) ? { ...line, sign: '*' } : line,
    );
  }
  // MkDocs ignores the part of `hl_lines` that is outside the block, so that is not an error.
  for (const [, from, to = from] of options.get('hl_lines')?.matchAll(/(\d+)(?:-(\d+))?/g) ?? [])
    for (const line of lines.slice(Math.max(0, Number(from) - 1), Number(to))) line.sign ??= '*';
  const signs = new Set(lines.map(({ sign }) => sign));
  if (signs.has('*') && (signs.has('+') || signs.has('-'))) context.stylesheets.add('marked-diff');
  return createElement('CodeBlock', {
    title: options.get('title') ?? file,
    lines,
    copyText: extractCommands(lines, language),
  });
}

/** Replaces each fenced block with a highlighted `CodeBlock`. */
export const remarkCodeBlocks = (context: LessonContext) => async (tree: Root) => {
  const codeNodes: [Code, number, Parents][] = [];
  visit(
    tree,
    'code',
    (node, index, parent) => void (parent && index !== undefined && codeNodes.push([node, index, parent])),
  );
  for (const [node, index, parent] of codeNodes)
    parent.children[index] = await createCodeBlock(node, context);
};
