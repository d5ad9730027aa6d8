import { htmlTagNames } from 'html-tag-names';
import type { Blockquote, Html, Root, Table } from 'mdast';
import { svgTagNames } from 'svg-tag-names';
import { visit } from 'unist-util-visit';
import { isWidget } from '../widgets/registry.ts';
import { getNodeSource, type LessonContext } from './context.ts';
import { findReplacementHint } from './foreign-components.ts';
import { createElement } from '../widgets/jsx.ts';

/** Tags that are invalid in a body. A lesson only mentions them, and rendering them would hide text. */
const NON_BODY_TAGS =
  'html head body title base meta link template plaintext xmp noembed noframes frameset frame content command element shadow';
const HTML_TAGS = new Set(htmlTagNames.filter((name) => !NON_BODY_TAGS.split(' ').includes(name)));
const OPTIONAL_END_TAGS = new Set(['br', 'hr', 'wbr', 'p', 'li', 'tr', 'td', 'th', 'dt', 'dd']);
const IMPORT_STATEMENT = /^import\s+(\w+|\{[^}]*\})\s+from\s+['"]/;
const MATHML = /^(m[a-z]+|semantics|annotation)$/;

/** Returns whether `name` is rendered as an element in a lesson with this `source`. */
export const isHtmlTag = (name: string, source: string) =>
  HTML_TAGS.has(name) ||
  (source.includes('<svg') && svgTagNames.includes(name)) ||
  (source.includes('<math') && MATHML.test(name));

/**
 * Escapes `<entry>`, `List<Object>` and an unclosed `<output>`. A tag stays HTML only if it is known and is closed or
 * has attributes.
 */
function escapeUnknownTags(node: Html, context: LessonContext) {
  const lower = context.source.toLowerCase();
  const escaped = node.value.replace(
    /<!--[\s\S]*?-->|<(script|style)\b[\s\S]*?<\/\1>|<(\/?)([a-z][^\s/>]*)(\s+[^\s/>])?|<[?!]/gi,
    (tag, raw?: string, end?: string, name: string = '', hasAttribute?: string) => {
      if (raw || tag.startsWith('<!--')) return tag;
      const key = /^[A-Z\d]+$/.test(name) ? name.toLowerCase() : name;
      const isUsed = end
        ? lower.includes(`<${name.toLowerCase()}`)
        : lower.includes(`</${name.toLowerCase()}`);
      if (isHtmlTag(key, context.source) && (isUsed || hasAttribute || OPTIONAL_END_TAGS.has(key)))
        return tag;
      const replacementHint = !end && (isUsed || hasAttribute) ? findReplacementHint(name) : undefined;
      if (replacementHint || (isWidget(name) && hasAttribute)) {
        context.diagnostics.addWarning(
          context.getLocation(node),
          `<${name}> stays text in a .md file.`,
          [replacementHint, 'To use components, rename the file to .mdx.'].join(' ').trim(),
        );
      }
      return `&lt;${tag.slice(1)}`;
    },
  );
  node.value = escaped;
}

/** Converts a GitHub alert such as `> [!NOTE]` to a `Callout`. */
function convertAlert(quote: Blockquote) {
  const [paragraph] = quote.children;
  const text = paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined;
  const match = text?.type === 'text' && /^\[!(note|tip|important|warning|caution)\]\s*/i.exec(text.value);
  if (!match || paragraph?.type !== 'paragraph') return undefined;
  text.value = text.value.slice(match[0].length);
  if (text.value === '') paragraph.children.splice(0, paragraph.children[1]?.type === 'break' ? 2 : 1);
  return createElement(
    'GithubAlert',
    { type: match[1]?.toLowerCase() },
    quote.children.slice(paragraph.children.length > 0 ? 0 : 1),
  );
}

function validateColumnCount(
  { children: [head, ...rows] }: Table,
  { diagnostics, getLocation }: LessonContext,
) {
  for (const row of rows) {
    const extra = row.children.slice(head?.children.length).find((cell) => cell.children.length > 0);
    if (!extra) continue;
    diagnostics.addError(
      getLocation(extra),
      'This row has more cells than the header, so text would be lost.',
      'Write \\| for a bar inside a cell, even in code.',
    );
  }
}

/** Applies GitHub's Markdown conventions, and reports content that would be dropped. */
export const remarkGithubCompat = (context: LessonContext) => (tree: Root) => {
  const cited = new Set<string>();
  visit(tree, 'footnoteReference', ({ identifier }) => void cited.add(identifier));
  visit(tree, (node, index = 0, parent) => {
    if (node.type === 'html') escapeUnknownTags(node, context);
    if (node.type === 'paragraph' && parent === tree && IMPORT_STATEMENT.test(getNodeSource(context, node)))
      context.diagnostics.addWarning(
        context.getLocation(node),
        'This import stays text in a .md file.',
        'Rename the file to .mdx. To include a partial in a .md file, write <!-- @include: ./_name.md -->.',
      );
    if (node.type === 'table') validateColumnCount(node, context);
    if (node.type === 'footnoteDefinition' && !cited.has(node.identifier)) {
      const label = getNodeSource(context, node).split(':')[0];
      context.diagnostics.addWarning(
        context.getLocation(node),
        `Footnote ${label} is not referenced, so it is not rendered.`,
        `Put ${label} in the text, or remove it.`,
      );
    }
    const alert = node.type === 'blockquote' && convertAlert(node);
    if (!alert || !parent) return undefined;
    parent.children[index] = alert;
    return index;
  });
};
