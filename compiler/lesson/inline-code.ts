import type { ElementContent, Root } from 'hast';
import { visit } from 'unist-util-visit';
import { splitInlineCode } from '#lib/inline-code.ts';

const createWordNodes = (code: string) =>
  splitInlineCode(code).map(({ text, className }): ElementContent => {
    const textNode = { type: 'text', value: text } as const;
    return className
      ? { type: 'element', tagName: 'span', properties: { className: [className] }, children: [textNode] }
      : textNode;
  });

/** Prevents line breaks at the hyphens of inline code, such as `--tools`. */
export const rehypeInlineCode = () => (tree: Root) =>
  visit(tree, 'element', (node) => {
    if (node.tagName === 'pre') return 'skip';
    if (node.tagName !== 'code') return undefined;
    node.children = node.children.flatMap((child) =>
      child.type === 'text' ? createWordNodes(child.value) : child,
    );
    return 'skip';
  });
