/**
 * Maps each of Next's chunks to those that it can load, whose paths are string literals in its source. The widget
 * registry's references to `widgetChunks` are omitted, because a page's HTML names the chunks of the widgets that it has.
 */
export function createChunkGraph(
  chunks: Map<string, string>,
  widgetChunks: string[],
): Record<string, string[]> {
  const widgetChunkSet = new Set(widgetChunks);
  let hasRegistry = false;
  const graph = Object.fromEntries(
    [...chunks].map(([file, content]) => {
      const references = new Set(content.match(/static\/(?:chunks|media)\/[^"'`\s)]+/g));
      const isRegistry = references.isSupersetOf(widgetChunkSet);
      hasRegistry ||= isRegistry;
      const dependencies = isRegistry ? references.difference(widgetChunkSet) : references;
      return [file, [...dependencies].map((path) => `_next/${path}`).filter((path) => chunks.has(path))];
    }),
  );
  if (!hasRegistry) throw new Error('Expected a chunk that names the chunks of every widget.');
  return graph;
}
