import type { Root } from 'hast';
import { EXIT, visit } from 'unist-util-visit';
import { hashContent } from '../fs/course-directory.ts';
import { extractText } from './headings.ts';

/**
 * Sets `data-item-id` on the checkbox of each task list item. The id is a hash of the item's text without its nested
 * lists. It is a key in stored progress, so its form is public.
 */
export const rehypeChecklistIds = () => (tree: Root) => {
  const occurrenceCounts = new Map<string, number>();
  visit(tree, { type: 'element', tagName: 'li' }, (item) => {
    const { className } = item.properties;
    if (!Array.isArray(className) || !className.includes('task-list-item')) return;
    const children = item.children.filter(
      (child) => child.type !== 'element' || !/^[uo]l$/.test(child.tagName),
    );
    const label = { ...item, children };
    const baseId = `item-${hashContent(extractText(label)).slice(0, 8)}`;
    const occurrenceCount = (occurrenceCounts.get(baseId) ?? 0) + 1;
    occurrenceCounts.set(baseId, occurrenceCount);
    visit(label, { type: 'element', tagName: 'input' }, ({ properties }) => {
      properties.dataItemId = occurrenceCount === 1 ? baseId : `${baseId}-${occurrenceCount}`;
      return EXIT;
    });
  });
};
