import GithubSlugger from 'github-slugger';
import type { Element, Root } from 'hast';
import { visit } from 'unist-util-visit';
import type { LessonContext } from './context.ts';

/** Matches a word, for reading times. In scripts without spaces, two characters count as one word. */
const WORD_PATTERN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]{0,30}/gu;

export function extractText(node: Root | Element): string {
  const parts: string[] = [];
  visit(node, 'text', ({ value }) => void parts.push(value));
  return parts.join('').replace(/\s+/g, ' ').trim();
}

/** A heading that contains a link or an image cannot become the title, which is plain text. */
const isPlain = (heading: Element) =>
  heading.children.every(
    (child) =>
      child.type === 'text' || (child.type === 'element' && /^(code|em|strong)$/.test(child.tagName)),
  );

/** Assigns GitHub-style heading ids, and collects the title, first paragraph and word count. */
export const rehypeHeadings =
  ({ metadata }: LessonContext, title?: string) =>
  (tree: Root) => {
    const slugger = new GithubSlugger();
    // A generated id must not equal a heading's explicit id.
    visit(tree, 'element', ({ tagName, properties: { id } }) => {
      if (id && /^h[1-6]$/.test(tagName)) slugger.occurrences[String(id)] = 0;
    });
    visit(tree, 'element', (node, index = 0, parent) => {
      if (node.tagName === 'p' && parent === tree) metadata.firstParagraph ||= extractText(node);
      if (!/^h[1-6]$/.test(node.tagName) || node.properties.id === 'footnote-label') return undefined;
      const text = extractText(node);
      const heading = {
        id: String((node.properties.id ??= slugger.slug(text))),
        text,
        depth: Number(node.tagName[1]),
      };
      const isTitle =
        heading.depth === 1 &&
        metadata.headings.length === 0 &&
        !metadata.heading &&
        (title ?? text) === text;
      if (isTitle && isPlain(node) && parent) {
        metadata.heading = heading;
        metadata.ids.push(heading.id);
        parent.children.splice(index, 1);
        return index;
      }
      // The page's title is its only h1.
      if (heading.depth === 1) node.tagName = 'h2';
      metadata.headings.push({ ...heading, depth: Math.max(2, heading.depth) });
      return undefined;
    });
    visit(tree, 'text', ({ value }) => void (metadata.wordCount += value.match(WORD_PATTERN)?.length ?? 0));
  };
