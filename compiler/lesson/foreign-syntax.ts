import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { isJsxElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
import { TABS_HINT } from './foreign-components.ts';

export const INCLUDE_HINT =
  'For code, write file=path and optionally lines=3-9 after the language of an empty code block. For Markdown, write <!-- @include: ./_name.md -->.';
const LINK_HINT = 'Use a Markdown link to the file: [text](lesson.md#heading).';
const IMAGE_HINT = 'Use a Markdown image, ![description](file), or <figure>.';
const CALLOUT_HINT = 'Put ":::note" and ":::" around the text.';
const REMOVE_HINT = 'Remove it. The sidebar lists the lessons and their headings.';

/** Our equivalents, by the name of a template tag, shortcode, directive or role. */
const TAG_HINTS: [names: RegExp, hint: string][] = [
  [/include|^(playground|readfile|snippet)$/, INCLUDE_HINT],
  [/^(ref|relref|doc|numref|link|post_url|download)$/, LINK_HINT],
  [/^(figure|image|img)$/, IMAGE_HINT],
  [/^(code-)?tab/, TABS_HINT],
  [/^(note|tip|warning|hint|alert|notice|callout|admonition)$/, CALLOUT_HINT],
  [/^(details|expand|collapse)$/, 'Put ":::details Title" and ":::" around the text.'],
  [/^(highlight|code|mermaid)/, 'Use a fenced code block with a language.'],
  [/^(toc|toctree|contents|tableofcontents)$/, REMOVE_HINT],
  [/-table$/, 'Use a Markdown table.'],
  [/^(math|eq)$/, 'Write the formula between dollar signs.'],
  [/^(term|glossary|abbr)$/, 'In an .mdx file, use <Term of="…"> with an entry in glossary.yaml.'],
  [/^raw$/, 'Remove it. Lessons are not templates, and may contain HTML.'],
];

export const findTagHint = (name: string) => TAG_HINTS.find(([names]) => names.test(name))?.[1];
export const getTagHint = (name: string) =>
  findTagHint(name) ?? 'Write its result as Markdown, or put it in backticks if it is meant as text.';

/** Other tools' syntax that is not rendered. Without a `hint`, the pattern's first group selects one of `TAG_HINTS`. */
const FOREIGN_SYNTAX: [kind: string, pattern: RegExp, hint?: string][] = [
  ['a Hugo shortcode', /\{\{[<%](?!\s*\/)\s*([\w-]*)[^{}]*\}\}/g],
  ['a template tag', /\{%(?![-\s]*end)[-\s]*(\w+)(?:[^%{]|\{(?!%))*%\}/g],
  ['a template tag', /(?<!\$)\{\{[-#]? *([a-z_.$][\w.]*)(?:[^\w.{}\n][^{}\n]*)?\}\}/gi],
  ['a template comment', /\{# [^{}]* #\}/g, 'Use an HTML comment, or {/* … */} in an .mdx file.'],
  ['a snippet inclusion', /(?<=^[ >]{0,40})(?:-+8<-+|<<< +[@.]).*|\{[!*][^{}\n]+[!*]\}/gm, INCLUDE_HINT],
  ['a MyST role', /\{([a-z][\w:-]*)\}(?=`)/g],
  ['a MyST target', /^\([\w:./-]+\)=$/gm, 'Write {#id} at the end of the heading.'],
  [
    'a MyST comment or cell break',
    /(?<=\n\n)(?:% \S.*|\+\+\+(?: \{.*)?)$/gm,
    'Remove it, or use an HTML comment.',
  ],
  [
    'an attribute list',
    /\{:[^{}\n]+\}|\{ ?(?:#[\w-]+ +)?\.[a-z][^{}\n]*\}|(?<=[)\]`])\{ ?(?:#|[\w-]+=)[^{}\n]+\}/gi,
    'Remove it, or write the element as HTML with these attributes. A heading takes {#id}.',
  ],
  ['a block of another tool', /(?<=^ {0,40})\/{3,} +([a-z][\w-]*)(?: *\|.*)?$/gm],
  ['an alert of another tool', /(?<=^> ?)\[![a-z]+\](?![([])/gim, CALLOUT_HINT],
  ["mdBook's warning box", /<div class="warning">/g, 'Put ":::warning" and ":::" around the text.'],
  ['highlighted text', /(?<![\w=])==\p{L}[^=\n]{0,80}(?<=\S)==(?![\w=])/gu, 'Use <mark>.'],
  ['a table of contents', /^(?:\[TOC\]|\[\[_?TOC_?\]\])$/gim, REMOVE_HINT],
  ['an abbreviation', /^\*\[[^\]\n]+\]:/gm, getTagHint('abbr')],
  ['a definition list', /^: {1,3}\S.*/gm, 'Use a list, or <dl> with <dt> and <dd>.'],
  ['an icon', /:(?:material|octicons|fontawesome|simple)-[\w-]+:/g, 'Use an emoji or an image.'],
  ['a key combination', /(?<![\w+])\+\+[a-z]+(?:\+\w+)*\+\+(?![\w+])/g, 'Use <kbd> for each key.'],
  [
    'an image with a space in its path',
    /!\[[^[\]\n]*\]\([^\s()<"][^()\n"]* [^()\n" ]*\.(?:png|jpe?g|gif|svg|webp|avif)(?: "[^"\n]*")?\)/gi,
    'Put the path in angle brackets, as in ![description](<my image.png>), or write %20 for each space.',
  ],
];

const LITERAL_TEXT = /<!--[\s\S]*?(?:-->|$)|<(code|pre|script|style)\b[\s\S]*?(?:<\/\1>|$)|\\[^\w\s]/gi;
const maskText = (text: string) => text.replace(/[^\n`]/g, '\0');

/** Returns `source` with code, formulas, expressions, comments and escapes masked. Offsets are preserved. */
function maskLiterals(tree: Root, source: string): string {
  let masked = '';
  visit(tree, (node) => {
    const isLiteral =
      ('value' in node && node.type !== 'text' && node.type !== 'html') || node.type === 'image';
    const literals = isJsxElement(node) ? node.attributes : isLiteral ? [node] : [];
    for (const { position } of literals) {
      const [start = -1, end] = [position?.start.offset, position?.end.offset];
      if (start >= masked.length)
        masked += source.slice(masked.length, start) + maskText(source.slice(start, end));
    }
  });
  return (masked + source.slice(masked.length)).replace(LITERAL_TEXT, maskText);
}

/** Returns the hint for the first foreign construct in `text`, or `undefined`. */
export function findForeignSyntaxHint(text: string): string | undefined {
  for (const [, pattern, hint] of FOREIGN_SYNTAX) {
    const [match] = text.matchAll(pattern);
    const matchHint = match && (hint ?? findTagHint(match[1] ?? ''));
    if (matchHint) return matchHint;
  }
  return undefined;
}

/** Reports each construct of `FOREIGN_SYNTAX` outside code. It runs before any other transform. */
export const remarkForeignSyntax =
  ({ file, source, diagnostics }: LessonContext) =>
  (tree: Root) => {
    const masked = maskLiterals(tree, source).replace(
      /(?<=^> ?)\[!(note|tip|important|warning|caution)\]/gim,
      maskText,
    );
    for (const [kind, pattern, hint] of FOREIGN_SYNTAX) {
      let [line, lineStart] = [1, 0];
      let lineEnd = source.indexOf('\n');
      for (const { index, 0: text, 1: name = '' } of masked.matchAll(pattern)) {
        for (; lineEnd !== -1 && lineEnd < index; line++) {
          lineStart = lineEnd + 1;
          lineEnd = source.indexOf('\n', lineStart);
        }
        diagnostics.addWarning(
          { file, line, column: index - lineStart + 1 },
          `"${source.slice(index, index + text.length).split('\n')[0]}" is ${kind}, which is not supported and is published as it is written.`,
          hint ?? getTagHint(name),
        );
      }
    }
  };
