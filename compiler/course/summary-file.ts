import { fromMarkdown } from 'mdast-util-from-markdown';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Paragraph, RootContent } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { LessonFile } from '../lesson/lesson-file.ts';
import type { Group, OutlineReference } from './outline-entry.ts';

/** Where mdBook and GitBook keep their table of contents, relative to the lesson root. */
export const isSummaryPath = (path: string) => /^((.+\/)?(src|docs)\/)?SUMMARY\.md$/.test(path);

/** mdBook accepts a space in a link's destination, which CommonMark requires to be in angle brackets. */
const bracketDestinations = (text: string) =>
  text.replace(/\]\(([^()<>"\n]+)\)/g, (_, destination: string) => `](<${destination.trim()}>)`);

const hasOnlyLinks = ({ children }: Paragraph) =>
  children.every((child) => ['link', 'html'].includes(child.type) || toString(child).trim() === '');

const createGroup = (title: string): Group => ({ name: title, title });

/**
 * Returns the chapters that a `SUMMARY.md` lists, or `undefined` if it has prose or no chapter. A part title is a
 * section, and so is a chapter with nested chapters.
 */
export function readSummaryFile({ file, body }: LessonFile, diagnostics: DiagnosticCollector) {
  const references: OutlineReference[] = [];
  const proseBlocks: RootContent[] = [];
  const getLocation = ({ position }: RootContent) => ({
    file,
    line: position?.start.line ?? 1,
    column: position?.start.column ?? 1,
  });

  function addLinks(paragraph: Paragraph, groups: Group[]) {
    for (const link of paragraph.children.filter((child) => child.type === 'link')) {
      const path = unescape(link.url.replace(/[#?].*/s, ''));
      // An empty destination is a chapter that is not written yet.
      if (path === '' || URL.canParse(link.url)) continue;
      const name = posix.join(posix.dirname(file), path);
      references.push({ name, groups, location: getLocation(link), isRepeatable: true });
    }
  }

  function addBlock(block: RootContent, groups: Group[]) {
    if (block.type === 'paragraph' && hasOnlyLinks(block)) addLinks(block, groups);
    else if (block.type === 'list')
      for (const { children } of block.children) {
        const [label, ...nestedBlocks] = children;
        if (label?.type === 'paragraph' && nestedBlocks.some(({ type }) => type === 'list')) {
          const innerGroups = [...groups, createGroup(toString(label, { includeHtml: false }).trim())];
          addLinks(label, innerGroups);
          for (const nestedBlock of nestedBlocks) addBlock(nestedBlock, innerGroups);
        } else for (const child of children) addBlock(child, groups);
      }
    else if (!['html', 'thematicBreak'].includes(block.type)) proseBlocks.push(block);
  }

  const blocks = fromMarkdown(bracketDestinations(body)).children.filter(({ type }) => type !== 'html');
  let partGroups: Group[] = [];
  for (const [index, block] of blocks.entries()) {
    // The opening heading is the title of the file, and a chapter outside a list belongs to no part.
    if (block.type !== 'heading') addBlock(block, block.type === 'list' ? partGroups : []);
    else if (index > 0 || block.depth > 1)
      partGroups = [createGroup(toString(block, { includeHtml: false }).trim())];
  }
  const [proseBlock] = proseBlocks;
  if (references.length === 0) return undefined;
  if (!proseBlock) return references;
  return diagnostics.addWarning(
    getLocation(proseBlock),
    'This text is neither a heading nor a link, so the file is a lesson and not the outline.',
    'Remove the text to use the file as the outline, or rename the file in lower case to keep it as a lesson.',
  );
}
