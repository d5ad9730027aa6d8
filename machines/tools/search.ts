import type { ToolResult } from '../types/events.ts';
import type { Tool } from '../types/tool.ts';

const STOP_WORDS = new Set(['a', 'an', 'the', 'of', 'in', 'is', 'was', 'are', 'what', 'how', 'for', 'to']);

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

const extractSearchWords = (text: string) =>
  [...segmenter.segment(text.toLowerCase().normalize('NFC'))]
    .filter(({ isWordLike, segment }) => isWordLike && !STOP_WORDS.has(segment))
    .map(({ segment }) => segment.replace(/['’]s$/, ''));

/** Each simulation of a run creates its tools again, and segmenting the facts is slow. */
const indexByFacts = new WeakMap<readonly string[], { fact: string; words: Set<string> }[]>();

/**
 * Creates a search that returns the first fact containing every query word. No match is a normal result, not an error.
 */
export function createFactSearch(
  facts: readonly string[],
  noResultText?: string,
): (query: string) => ToolResult {
  const index =
    indexByFacts.get(facts) ?? facts.map((fact) => ({ fact, words: new Set(extractSearchWords(fact)) }));
  indexByFacts.set(facts, index);
  return (query) => {
    const queryWords = extractSearchWords(query);
    const match = index.find(
      ({ words }) => queryWords.length > 0 && queryWords.every((word) => words.has(word)),
    );
    return { text: match?.fact ?? noResultText ?? `No result for "${query}".`, isError: false };
  };
}

export function createSearchTool(facts: readonly string[], noResultText?: string): Tool {
  const searchFacts = createFactSearch(facts, noResultText);
  return {
    category: 'other',
    parameters: { query: 'string' },
    execute: ({ query }) => searchFacts(String(query)),
  };
}
