import { isImmutable } from '#lib/routes.ts';
import type { SiteFiles } from './output-sync.ts';

/**
 * Maps each of Next's chunks to those that it can load, whose paths are string literals in its source. The widget
 * registry's references to `widgetChunks` are omitted, because a page's HTML names the chunks of the widgets that it has.
 */
export function createChunkGraph(files: SiteFiles, widgetChunks: string[]): Record<string, string[]> {
  const chunks = [...files].filter(([file]) => file.startsWith('_next/') && isImmutable(file));
  const widgetChunkSet = new Set(widgetChunks);
  return Object.fromEntries(
    chunks.map(([file, content]) => {
      const references = new Set(content.toString().match(/static\/(?:chunks|media)\/[^"'`\s)]+/g));
      const dependencies = references.isSupersetOf(widgetChunkSet)
        ? references.difference(widgetChunkSet)
        : references;
      return [file, [...dependencies].map((path) => `_next/${path}`).filter((path) => files.has(path))];
    }),
  );
}
