import { highlightCode, inferLanguage } from '../../highlight/highlight.ts';
import type { HighlightIndex } from '#lib/code-lines.ts';

/** Every text that each file has on any branch of a run, by path. */
export type FileVersions = Map<string, Set<string>>;

/** Highlights every line of every version of every file, so that the browser needs no highlighter. */
export async function buildHighlightIndex(versions: FileVersions): Promise<HighlightIndex> {
  const highlightIndex: [string, Record<string, string>][] = [];
  for (const [path, texts] of versions) {
    const lines = new Map<string, string>();
    const seenLines = new Set<string>();
    for (const text of texts) {
      const previousLineCount = seenLines.size;
      for (const line of text.split('\n')) seenLines.add(line);
      if (seenLines.size === previousLineCount) continue;
      const spans = await highlightCode(text, inferLanguage(path));
      text.split('\n').forEach((line, index) => spans?.[index] && lines.set(line, spans[index]));
    }
    highlightIndex.push([path, Object.fromEntries(lines)]);
  }
  return Object.fromEntries(highlightIndex);
}
