import type { ListItem, RootContent } from 'mdast';
import type { MdxJsxFlowElement } from 'mdast-util-mdx';
import { toString } from 'mdast-util-to-string';
import type { ProgressTask } from '#lib/site-data.ts';
import type { CompileContext } from './definition.ts';
import { createElement, type JsxElement } from './jsx.ts';

/** A question is written as Markdown. Its parts reach the component as `Part` elements with a `role`. */
export const createPart = (role: 'prompt' | 'option' | 'reason', children: RootContent[]) =>
  createElement('Part', { role }, children as MdxJsxFlowElement['children']);

/** Splits the children of `node` into the last block and the prompt before it. `label` is the prompt's first block. */
export function splitPrompt(node: JsxElement) {
  const prompt: RootContent[] = node.children.slice(0, -1);
  return {
    prompt,
    label: toString(prompt[0]),
    lastBlock: prompt.length > 0 ? node.children.at(-1) : undefined,
  };
}

/** GFM requires text after `[x]`, so it does not parse the checkbox of a choice that is only a code block. */
export function parseBareCheckbox(item: ListItem) {
  const [firstBlock] = item.children;
  const mark = firstBlock?.type === 'paragraph' ? /^\[([ x])\]$/i.exec(toString(firstBlock))?.[1] : undefined;
  if (mark === undefined || typeof item.checked === 'boolean') return;
  item.checked = mark !== ' ';
  item.children.shift();
}

/** Converts a list item's final block quote to a reason, and the blocks before it to the option. */
export function createOptionParts(item: ListItem, { diagnostics, getLocation, stylesheets }: CompileContext) {
  const blocks = item.children.slice(0, -1);
  const [text] = item.children;
  const reason = item.children.at(-1);
  if (
    reason?.type === 'blockquote' &&
    blocks.length > 0 &&
    blocks.every(({ type }) => type !== 'blockquote')
  ) {
    const isInline = blocks.length === 1 && text?.type === 'paragraph';
    if (!isInline) stylesheets.add('block-choice');
    return [createPart('option', isInline ? text.children : blocks), createPart('reason', reason.children)];
  }
  diagnostics.addError(
    getLocation(item),
    `"${toString(text)}" requires exactly one reason, at its end.`,
    'Below it, indented, write "> " and the reason.',
  );
  return [];
}

/** The parts of a definition that all question widgets share. */
export const QUESTION_DEFAULTS = {
  hasChildren: true,
  storedState: 'answer' as const,
  derivedIdSuffixes: ['-prompt'],
  listTasks: ({ label }: { label: string }, id: string): ProgressTask[] => [
    { kind: 'answer', id, anchor: id, label },
  ],
};
