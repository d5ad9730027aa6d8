import type { Literal, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { MdxJsxFlowElement } from 'mdast-util-mdx';
import { toString } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { CALLOUT_TYPES } from '#lib/widget-data.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { createElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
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
const TYPE_ALIASES = new Map(
  Object.entries({
    info: 'note',
    hint: 'tip',
    success: 'tip',
    attention: 'warning',
    danger: 'caution',
    error: 'caution',
  }),
);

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

function createCallout(fence: CalloutFence, content: RootContent[], context: LessonContext): RootContent[] {
  const [, rawName = '', titleText = ''] = matchAtOffset(FENCE, fence.value, 0) ?? [];
  const name = rawName.toLowerCase();
  const title = parseTitle(titleText.trim());
  const children = content as MdxJsxFlowElement['children'];
  if (name === 'details') {
    // Without a summary, the browser supplies one in the reader's language.
    const summary = title ? [createElement('summary', {}, [{ type: 'text', value: title } as never])] : [];
    return [createElement('details', {}, [...summary, ...children])];
  }
  const type = TYPE_ALIASES.get(name) ?? CALLOUT_TYPES.find((candidate) => candidate === name);
  if (!type)
    context.diagnostics.addWarning(
      context.getLocation(fence),
      `Unknown callout type "${rawName}": it is shown as a note.`,
      name === 'code-group'
        ? 'In an .mdx file, use <Tabs> with a <Tab label="…"> for each block.'
        : formatSuggestion(name, CALLOUT_TYPES),
    );
  return [createElement('GithubAlert', { type: type ?? 'note', title }, children)];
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
    if (!openingFence) nodes.push(node);
    else {
      const [, ...content] = nodes.splice(nodes.lastIndexOf(openingFence));
      nodes.push(...createCallout(openingFence, content, context));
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
    if ('children' in node && node.children.some(({ type }) => type === 'calloutFence'))
      Object.assign(node, { children: groupCallouts(node.children, context) });
  });
};
