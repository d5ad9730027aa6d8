import type { Paragraph, Root, RootContent } from 'mdast';
import styleToObject from 'style-to-js';
import { visit } from 'unist-util-visit';
import { isWidget, WIDGETS } from '../widgets/registry.ts';
import type { LessonContext } from './context.ts';
import { createAttribute, isJsxElement, type JsxElement } from '../widgets/jsx.ts';
import { findReplacementHint } from './foreign-components.ts';
import { isHtmlTag } from './markdown.ts';

const BLOCKS =
  /^(address|article|aside|blockquote|center|d[dlt]|details|div|fig\w+|footer|form|h[1-6r]|header|li|nav|[ou]l|p|pre|section|summary|table|t[dhr]|t(body|head|foot)|caption)$/;
const PHRASING_CONTAINERS = /^(p|summary|h[1-6]|a|span|b|i|em|strong|small|button|label)$/;
const TABLE_CONTAINERS = /^(table|thead|tbody|tfoot|tr|colgroup)$/;
const REACT_NAMES: Record<string, string> = {
  class: 'className',
  for: 'htmlFor',
  colspan: 'colSpan',
  rowspan: 'rowSpan',
  srcset: 'srcSet',
  allowfullscreen: 'allowFullScreen',
  frameborder: 'frameBorder',
};

const isBlank = (node: RootContent) => node.type === 'text' && node.value.trim() === '';

const isBlock = (node: RootContent) =>
  isJsxElement(node) &&
  node.name !== null &&
  (isWidget(node.name) ? !WIDGETS[node.name].isInline : BLOCKS.test(node.name));

/** MDX wraps block elements that share a line with text in a paragraph. That is invalid HTML and fails hydration. */
function hoistBlockElements({ children }: Paragraph): RootContent[] {
  const pieces: RootContent[] = [];
  for (const child of children) {
    const last = pieces.at(-1);
    if (isBlock(child)) pieces.push(child);
    else if (last?.type === 'paragraph') last.children.push(child);
    else if (!isBlank(child)) pieces.push({ type: 'paragraph', children: [child] });
  }
  return pieces;
}

function normalizeElement(node: JsxElement, name: string, context: LessonContext) {
  const { diagnostics, getLocation, source } = context;
  if (!isHtmlTag(name, source)) {
    const widget = Object.keys(WIDGETS).find((known) => known.toLowerCase() === name);
    const hint = `${widget ? `Did you mean <${widget}>? ` : ''}To show it as text, write \\<${name}> or put it in backticks.`;
    return diagnostics.addError(
      getLocation(node),
      `<${name}> is not an HTML element that a lesson can contain, so it would not be rendered.`,
      findReplacementHint(name) ?? hint,
    );
  }
  node.attributes = node.attributes.map((one) => {
    if (one.type !== 'mdxJsxAttribute') return one;
    if (/^on[a-z]+$/i.test(one.name)) {
      diagnostics.addError(
        getLocation(node),
        `"${one.name}" can't run from a lesson.`,
        'Move the element to a component in a .tsx file, and import that.',
      );
    }
    if (one.name !== 'style' || typeof one.value !== 'string')
      return { ...one, name: REACT_NAMES[one.name] ?? one.name };
    try {
      return createAttribute('style', styleToObject(one.value, { reactCompat: true }));
    } catch {
      return (
        diagnostics.addError(
          getLocation(node),
          `This style is not CSS: ${one.value}`,
          'Write "name: value; name: value".',
        ) ?? one
      );
    }
  });
}

function normalizeChildren(node: JsxElement, name: string) {
  let children: RootContent[] = node.children;
  const isPhrasingContainer = PHRASING_CONTAINERS.test(name) || (isWidget(name) && WIDGETS[name].isInline);
  if (isPhrasingContainer)
    children = children.flatMap((child) => (child.type === 'paragraph' ? child.children : [child]));
  if (TABLE_CONTAINERS.test(name)) children = children.filter((child) => !isBlank(child));
  const rows = children.filter((child) => isJsxElement(child) && child.name === 'tr');
  if (name === 'table' && rows.length > 0) {
    const body = { ...node, name: 'tbody', attributes: [], children: rows } as JsxElement;
    children = [...children.filter((child) => !rows.includes(child)), body];
  }
  Object.assign(node, { children });
}

/** Accepts HTML attribute names and structure in MDX, where JSX differs. */
export const remarkNormalizeHtml = (context: LessonContext) => (tree: Root) => {
  visit(tree, 'paragraph', (node, index = 0, parent) => {
    if (parent && node.children.some(isBlock))
      (parent.children as RootContent[]).splice(index, 1, ...hoistBlockElements(node));
    return parent?.children[index] === node ? undefined : index;
  });
  visit(tree, (node) => {
    if (!isJsxElement(node) || !node.name) return;
    if (/^[a-z][^.]*$/.test(node.name)) normalizeElement(node, node.name, context);
    normalizeChildren(node, node.name);
  });
};
