import { htmlVoidElements } from 'html-void-elements';
import type { LessonContext } from './context.ts';
import { TABS_HINT } from './foreign-components.ts';
import { findForeignSyntaxHint } from './foreign-syntax.ts';

interface ParseError {
  reason: string;
  line?: number;
  column?: number;
}

export const escapeBraces = (text: string) => text.replaceAll('{', '\\{').replaceAll('}', '\\}');

/** Constructs that are valid in Markdown or HTML but not in MDX, each with a function that returns its replacement. */
const COMMON_SYNTAX_ERRORS: [RegExp, (match: RegExpExecArray) => string][] = [
  [/<!--\s*([\s\S]*?)\s*-->/g, ([, text = '']) => `{/* ${text.includes('\n') ? '…' : text} */}`],
  [/<([a-z][\w+.-]*:\/\/[^\s>]+|mailto:[^\s>]+)>/gi, ([, url]) => `[${url}](${url})`],
  [/<([\w.+-]+@[\w.-]+)>/g, ([, address]) => `[${address}](mailto:${address})`],
  [
    new RegExp(`<((?:${htmlVoidElements.join('|')})(?:\\s[^<>]*?)?)(?<!/)>`, 'gi'),
    ([, tag = '']) => `<${tag.trim()} />`,
  ],
  [/(?<=<\w[^<>]*\s)([\w-]+)=([^\s"'{>]+)/g, ([, name, value]) => `${name}="${value}"`],
  [/(?<!\\)<[^\sa-z/>$_][^\s<]*/gi, ([text]) => `\\${text}`],
  [/(?<![\\=])\{(?!\/\*)[^{}\n]*\}?\w*/g, ([text]) => escapeBraces(text)],
];

/** Reports an MDX parse error with a replacement. For an unclosed tag, the location is parsed from `reason`. */
export function reportSyntaxError(
  { reason, line = 1, column = 1 }: ParseError,
  { source, file, diagnostics }: LessonContext,
) {
  const [, tag, tagLine, tagColumn] = /`<([^`/]*)>` \((\d+):(\d+)/.exec(reason) ?? [];
  const location = { file, line: Number(tagLine ?? line) || 1, column: Number(tagColumn ?? column) || 1 };
  const offset =
    source.split('\n', location.line - 1).join('\n').length +
    (location.line > 1 ? 1 : 0) +
    location.column -
    1;
  const conditional = /^\s*(\{#if\b.*\})/.exec(source.split('\n')[location.line - 1] ?? '')?.[1];
  if (conditional) return diagnostics.addError(location, `MDX cannot parse ${conditional}`, TABS_HINT);
  const lineText = source.split('\n')[location.line - 1] ?? '';
  const foreignHint = findForeignSyntaxHint(lineText);
  if (foreignHint) return diagnostics.addError(location, `MDX cannot parse ${lineText.trim()}`, foreignHint);
  for (const [pattern, getReplacement] of COMMON_SYNTAX_ERRORS) {
    const match = [...source.matchAll(pattern)].find(
      ({ index, 0: text }) => index <= offset && offset <= index + text.length,
    );
    if (match)
      return diagnostics.addError(
        location,
        `MDX cannot parse ${match[0].split('\n')[0]}`,
        `Write ${getReplacement(match)}`,
      );
  }
  if (tag !== undefined) {
    const hint = `Close it with </${tag}>, or end it with "/>". If it is meant as text, write \\<${tag}>`;
    return diagnostics.addError(location, `<${tag}> is not closed where it should be.`, hint);
  }
  diagnostics.addError(
    location,
    `MDX syntax error. ${reason}.`,
    'Put code in backticks, and write \\{ and \\< for those characters in text.',
  );
}
