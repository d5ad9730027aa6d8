import type { Literal, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { MdxJsxFlowElement } from 'mdast-util-mdx';
import { toString } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { CALLOUT_TYPES } from '#lib/widget-data.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { createElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
import { findTagHint } from './foreign-syntax.ts';
import type { IndentedBlock } from './indented-blocks.ts';
import { createPatternConstruct, createSyntaxPlugin, matchAtOffset } from './pattern-syntax.ts';

/** A line that opens or closes a callout. */
interface CalloutFence extends Literal {
  type: 'calloutFence';
}

declare module 'mdast' {
  interface RootContentMap {
    calloutFence: CalloutFence;
  }
}

const FENCE = /:{3,}[ \t]*(?:\{?\.?([a-z][\w-]*)\}?(.*))?$/imy;
/** Other tools' names for each callout type. */
const TYPE_ALIASES = new Map(
  Object.entries({
    note: 'info abstract summary tldr todo question help faq example quote cite seealso admonition',
    tip: 'hint success check done',
    warning: 'attention',
    caution: 'danger error failure fail missing bug',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)),
);
const DIRECTIVE_OPTIONS = /^(?::[\w-]+:.*(?:\n|$))+/;

const findCalloutType = (name: string) =>
  TYPE_ALIASES.get(name) ?? CALLOUT_TYPES.find((candidate) => candidate === name);

/** Returns whether `name` is a callout, a collapsed section, a tab or a group of tabs. */
export const isContainerName = (name: string) =>
  findCalloutType(name) !== undefined || /^(details|dropdown|toggle|tab-set|tab-item|tab)$/.test(name);

/** Parses `:::` lines. remark-directive rejects a title after a space, and parses `:30` in `feeds.py:30`. */
export const createCalloutSyntax = (source: string) =>
  createSyntaxPlugin(
    {
      flow: {
        [':'.charCodeAt(0)]: createPatternConstruct(
          'calloutFence',
          (offset) => matchAtOffset(FENCE, source, offset)?.[0],
        ),
      },
    },
    [
      {
        enter: {
          calloutFence(token) {
            this.enter({ type: 'calloutFence', value: this.sliceSerialize(token).trim() }, token);
          },
        },
        exit: {
          calloutFence(token) {
            this.exit(token);
          },
        },
      },
    ],
  );

/** Returns the plain text of the title in `[Title]`, `{title="Title"}` or `Title`, or `undefined`. */
function parseTitle(text: string): string | undefined {
  const title =
    /^\[(.*)\](?:\{.*\})?$/.exec(text)?.[1] ??
    (/^\{.*\}$/.test(text) ? /title=(["'])(.*?)\1/.exec(text)?.[2] : text);
  return toString(fromMarkdown(`# ${title ?? ''}`)) || undefined;
}

/** The `Tabs` elements that `appendContainer` created, as opposed to those that an author wrote. */
const openTabGroups = new WeakSet<MdxJsxFlowElement>();

interface Container {
  name: string;
  title?: string;
  isCollapsible?: boolean;
  isOpen?: boolean;
  content: RootContent[];
}

/** Removes MyST's option lines, such as `:class: tip`, from the start of `content`, and returns them. */
function removeOptions(content: RootContent[]): string {
  const [paragraph] = content;
  if (paragraph?.type !== 'paragraph') return '';
  const [text] = paragraph.children;
  if (text?.type !== 'text') return '';
  const options = DIRECTIVE_OPTIONS.exec(text.value)?.[0] ?? '';
  text.value = text.value.slice(options.length);
  if (text.value === '' && paragraph.children.length === 1) content.shift();
  return options;
}

function parseFencedContainer(fence: CalloutFence, content: RootContent[]): Container {
  const [, name = '', titleText = ''] = matchAtOffset(FENCE, fence.value, 0) ?? [];
  const options = /^:+\s*\{/.test(fence.value) ? removeOptions(content) : '';
  const classNames = /^:class:(.*)/m.exec(options)?.[1]?.split(/\s+/) ?? [];
  return {
    name: (name === 'admonition' && classNames.find(findCalloutType)) || name,
    title: parseTitle(titleText.trim()),
    isCollapsible: /^(details|dropdown|toggle)$/i.test(name) || classNames.includes('dropdown'),
    isOpen: /^:open:/m.test(options),
    content,
  };
}

function parseIndentedContainer({ header, children: content }: IndentedBlock): Container {
  const [, name = 'tab', rest = ''] = /^[!?=+]+ *([\w-]+)?(.*)/.exec(header) ?? [];
  const title = parseTitle(/"(.*)"$/.exec(rest)?.[1] ?? rest.replace(/^ inline( end)?$/, '').trim());
  const isCollapsible = header.startsWith('?');
  // MkDocs shows the type's name if there is no title.
  const isNamed = !title && (isCollapsible || TYPE_ALIASES.has(name));
  return {
    name,
    title: isNamed ? name.charAt(0).toUpperCase() + name.slice(1) : title,
    isCollapsible,
    isOpen: header.startsWith('???+'),
    content,
  };
}

/** Appends the element for a container that starts at `opener` to `nodes`. Adjacent tabs share one `Tabs`. */
function appendContainer(
  nodes: RootContent[],
  opener: CalloutFence | IndentedBlock,
  { name: rawName, title, isCollapsible, isOpen, content }: Container,
  context: LessonContext,
) {
  const name = rawName.toLowerCase();
  const children = content as MdxJsxFlowElement['children'];
  const { position } = opener;
  if (name === 'tab-set') return void nodes.push(...content);
  if (name === 'tab' || name === 'tab-item') {
    const tab = { ...createElement('Tab', { label: title }, children), position };
    const previous = nodes.at(-1);
    const startsGroup = opener.type === 'indentedBlock' && /^===\+?!/.test(opener.header);
    if (previous?.type === 'mdxJsxFlowElement' && openTabGroups.has(previous) && !startsGroup)
      return void previous.children.push(tab);
    const group = { ...createElement('Tabs', {}, [tab]), position };
    openTabGroups.add(group);
    return void nodes.push(group);
  }
  if (isCollapsible) {
    // Without a summary, the browser supplies one in the reader's language.
    const summary = title ? [createElement('summary', {}, [{ type: 'text', value: title } as never])] : [];
    return void nodes.push(
      createElement('details', { open: isOpen || undefined }, [...summary, ...children]),
    );
  }
  const type = findCalloutType(name);
  if (!type)
    context.diagnostics.addWarning(
      context.getLocation(opener),
      `Unknown callout type "${rawName}": it is shown as a note.`,
      name === 'code-group'
        ? 'In an .mdx file, use <Tabs> with a <Tab label="…"> for each block.'
        : (findTagHint(name) ?? formatSuggestion(name, CALLOUT_TYPES)),
    );
  nodes.push(createElement('GithubAlert', { type: type ?? 'note', title }, children));
}

/** Replaces each pair of fences in `siblings`, and the nodes between them, with a callout. */
function groupCallouts(siblings: RootContent[], context: LessonContext): RootContent[] {
  const nodes: RootContent[] = [];
  const openFences: CalloutFence[] = [];
  for (const node of siblings) {
    const isFence = node.type === 'calloutFence';
    const isClosing = isFence && /^:+$/.test(node.value);
    const openingFence = isClosing ? openFences.pop() : undefined;
    if (isFence && !isClosing) openFences.push(node);
    if (node.type === 'indentedBlock') appendContainer(nodes, node, parseIndentedContainer(node), context);
    else if (!openingFence) nodes.push(node);
    else {
      const [, ...content] = nodes.splice(nodes.lastIndexOf(openingFence));
      appendContainer(nodes, openingFence, parseFencedContainer(openingFence, content), context);
    }
  }
  return nodes.map((node) => {
    if (node.type !== 'calloutFence') return node;
    context.diagnostics.addWarning(
      context.getLocation(node),
      `"${node.value}" has no matching fence, so it is shown as text.`,
      'Open a callout with a line such as ":::note", and close it with ":::" at the same indentation.',
    );
    return { type: 'paragraph', children: [{ type: 'text', value: node.value }] };
  });
}

export const remarkCallouts = (context: LessonContext) => (tree: Root) => {
  visit(tree, (node) => {
    if (
      'children' in node &&
      node.children.some(({ type }) => type === 'calloutFence' || type === 'indentedBlock')
    )
      Object.assign(node, { children: groupCallouts(node.children, context) });
  });
};
