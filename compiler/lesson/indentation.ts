import { parse } from 'acorn';
import type { Program } from 'estree';
import type { Root } from 'mdast';
import type { Node } from 'unist';
import { visitParents } from 'unist-util-visit-parents';
import { isJsxElement } from '../widgets/jsx.ts';
import { isWidget } from '../widgets/registry.ts';
import { getNodeSource, type LessonContext } from './context.ts';

/** Replaces the syntax tree of `expression` with that of the code between the outer braces of `source`. */
function reparseExpression(expression: { data?: { estree?: Program | null } }, source: string) {
  if (!source.includes('`') || !source.includes('\n')) return;
  const code = source.slice(source.indexOf('{') + 1, source.lastIndexOf('}'));
  try {
    const program = parse(`(${code}\n)`, { ecmaVersion: 'latest', sourceType: 'module' });
    expression.data = { estree: program as Program };
  } catch (error) {
    // The expression contains JSX or only a comment, and keeps the tree that MDX parsed.
    if (!(error instanceof SyntaxError)) throw error;
  }
}

function restoreStringIndentation(value: string, source: string): string {
  const [lines, sourceLines] = [value.split('\n'), source.split('\n')];
  if (lines.length !== sourceLines.length) return value;
  return lines
    .map((line, index) =>
      index === 0 ? line : `${/^\s*/.exec(sourceLines[index] ?? '')?.[0]}${line.trimStart()}`,
    )
    .join('\n');
}

/** Restores the indentation that MDX removes from multi-line props and template literals. */
export const remarkRestoreIndentation = (context: LessonContext) => (tree: Root) => {
  visitParents(tree, (node, ancestors) => {
    const readSource = (target: Node) => {
      // The indentation of a list item and the markers of a block quote are not part of the value.
      const container = ancestors.findLast(({ type }) => type === 'listItem' || type === 'blockquote');
      const prefixLength = (container?.children[0]?.position?.start.column ?? 1) - 1;
      return getNodeSource(context, target).replace(new RegExp(`\n[ >]{0,${prefixLength}}`, 'g'), '\n');
    };
    if (node.type === 'mdxFlowExpression' || node.type === 'mdxTextExpression')
      reparseExpression(node, readSource(node));
    if (!isJsxElement(node)) return;
    for (const attribute of node.attributes) {
      if (attribute.type !== 'mdxJsxAttribute' || !attribute.value || !attribute.position) continue;
      if (typeof attribute.value !== 'string') reparseExpression(attribute.value, readSource(attribute));
      // A widget's quoted props are prose, in which indentation only aligns the source.
      else if (!isWidget(node.name ?? ''))
        attribute.value = restoreStringIndentation(attribute.value, readSource(attribute));
    }
  });
};
