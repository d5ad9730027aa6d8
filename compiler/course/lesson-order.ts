import { posix } from 'node:path';
import { isObject } from '#lib/json.ts';
import { isIndexFile } from './lesson-files.ts';
import type { OutlineEntry } from './outline-entry.ts';

/** Reads our key, or that of Docusaurus, Starlight, Hugo or Jekyll. */
function getOrder({ data }: OutlineEntry): number | undefined {
  const value =
    data.order ??
    data.sidebar_position ??
    (isObject(data.sidebar) ? data.sidebar.order : undefined) ??
    data.weight ??
    data.nav_order;
  const order = typeof value === 'string' ? Number.parseFloat(value) : value;
  return typeof order === 'number' && Number.isFinite(order) ? order : undefined;
}

/**
 * Sorts `lessons`, which are in natural order, within each directory: its index, the entries that have an order, and then
 * the others. A subdirectory has the order that `getDirectoryOrder` returns, or else that of its index.
 */
export function sortLessons(
  lessons: OutlineEntry[],
  getDirectoryOrder: (path: string) => number | undefined,
  prefix = '',
): OutlineEntry[] {
  const entries = Map.groupBy(lessons, ({ path }) => path.slice(prefix.length).replace(/\/.*/s, '/'));
  const sortedEntries = [...entries].map(([name, members]) => {
    const [first] = members;
    if (!name.endsWith('/')) {
      const order = first && getOrder(first);
      const isFirst = isIndexFile(name) && (prefix !== '' || order === undefined);
      return { members, order: isFirst ? -Infinity : order };
    }
    const index = members.find(
      ({ path }) => isIndexFile(path) && `${posix.dirname(path)}/` === prefix + name,
    );
    return {
      members: sortLessons(members, getDirectoryOrder, prefix + name),
      order: getDirectoryOrder(prefix + name.slice(0, -1)) ?? (index && getOrder(index)),
    };
  });
  return sortedEntries
    .sort(({ order: a = Infinity }, { order: b = Infinity }) => Number(a > b) - Number(a < b))
    .flatMap(({ members }) => members);
}
