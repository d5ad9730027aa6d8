import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { isContainerName } from './callouts.ts';

/** Each level of nested directives costs one parse. A deeper directive stays a code block, which is reported. */
const MAX_DIRECTIVE_DEPTH = 6;
const DIRECTIVE_FENCE = /(?:```|~~~) ?\{[a-z]/;

/**
 * Replaces the fences of each MyST directive that contains Markdown, such as `{note}`, with colons, which makes it a
 * callout. Every character keeps its offset.
 */
export function convertDirectiveFences(source: string, depth = 0): string {
  if (depth === MAX_DIRECTIVE_DEPTH || !DIRECTIVE_FENCE.test(source)) return source;
  const toColons = (fence: string) => ':'.repeat(fence.length);
  let converted = '';
  visit(fromMarkdown(source), 'code', ({ lang, position }) => {
    const name = /^\{([\w-]+)\}$/.exec(lang ?? '')?.[1];
    if (!name || !position || !isContainerName(name)) return;
    const block = source.slice(position.start.offset, position.end.offset);
    converted +=
      source.slice(converted.length, position.start.offset) +
      block.replace(/^[`~]+/, toColons).replace(/(?<![`~])[`~]{3,}(?=[ \t]*$)/, toColons);
  });
  return converted ? convertDirectiveFences(converted + source.slice(converted.length), depth + 1) : source;
}
