import MiniSearch from 'minisearch';
import type { SearchLanguage, SearchSection } from './section.ts';
import { listUnspacedWords, listWords, tokenize } from './tokenize.ts';
import { isSameNoun, Vocabulary, type QueryTerm, type StemmedToken } from './vocabulary.ts';

const MAX_HIT_COUNT = 12;
const MAX_HITS_PER_PAGE = 3;
/** Only this many of the best-scoring sections are examined for phrases. */
const MAX_RANKED_COUNT = 150;
const MAX_QUERY_LENGTH = 200;
/** The score of a word that only starts with a query's word, relative to a form of that word. */
const PREFIX_WEIGHT = 0.3;
const EXCERPT_LENGTH = 150;
const EXCERPT_LEAD_LENGTH = 40;

export interface SearchHit extends SearchSection {
  /** Alternating unmatched and matched text. */
  excerpt: string[];
}

const getPage = ({ path }: SearchSection) => path.replace(/#.*/s, '');

/** Returns the index in `tokens` at which `queryTerms` occur in sequence, or -1. */
const findPhrase = (tokens: StemmedToken[], queryTerms: QueryTerm[]) =>
  tokens.findIndex((_, index) =>
    queryTerms.every(({ matchingStems }, offset) => matchingStems.has(tokens[index + offset]?.stem ?? '')),
  );

function createExcerpt(text: string, tokens: StemmedToken[], queryTerms: QueryTerm[]): string[] {
  const matches = tokens.filter(({ stem }) =>
    queryTerms.some(({ matchingStems }) => matchingStems.has(stem)),
  );
  const firstOffset = (tokens[findPhrase(tokens, queryTerms)] ?? matches[0])?.start ?? 0;
  const start =
    firstOffset < EXCERPT_LEAD_LENGTH
      ? 0
      : (tokens.find((token) => token.start >= firstOffset - EXCERPT_LEAD_LENGTH)?.start ?? 0);
  const end = tokens.find((token) => token.end >= start + EXCERPT_LENGTH)?.end ?? text.length;
  const offsets = [
    start,
    ...matches
      .filter((match) => match.start >= start && match.end <= end)
      .flatMap((match) => [match.start, match.end]),
    end,
  ];
  return offsets.slice(1).map((offset, index, { length }) => {
    const part = text.slice(offsets[index], offset);
    return `${index === 0 && start > 0 ? '…' : ''}${part}${index === length - 1 && end < text.length ? '…' : ''}`;
  });
}

export class SearchIndex {
  readonly #sections: SearchSection[];
  readonly #vocabulary: Vocabulary;
  readonly #index = new MiniSearch<SearchSection & { id: number }>({
    fields: ['pageTitle', 'heading', 'text'],
    tokenize: listWords,
    processTerm: (word) => this.#vocabulary.addWord(word),
    // A query is a tree of stems.
    searchOptions: { boost: { heading: 3 }, tokenize: (stem) => [stem], processTerm: (stem) => stem },
  });

  private constructor(sections: SearchSection[], language: SearchLanguage) {
    this.#sections = sections;
    this.#vocabulary = new Vocabulary(language);
  }

  /** Indexes `sections` in slices, so that typing stays responsive. */
  static async create(sections: SearchSection[], language: SearchLanguage) {
    const index = new SearchIndex(sections, language);
    await index.#index.addAllAsync(
      sections.map((section, id) => ({ ...section, id })),
      { chunkSize: 40 },
    );
    return index;
  }

  /** Returns a lower number for a better kind of match. */
  #getMatchTier({ heading, text, kind }: SearchSection, queryTerms: QueryTerm[]): number {
    // Stop words are removed as in the query, so that they do not interrupt a phrase.
    const listKeywords = (source: string) =>
      this.#vocabulary
        .stemText(source)
        .filter(({ word, stem }) => !this.#vocabulary.isStopWord(word) || isQueryStem(stem));
    const isQueryStem = (stem: string) => queryTerms.some((term) => term.stem === stem);
    const headingTokens = listKeywords(heading);
    const isInQuery = headingTokens.length > 0 && headingTokens.every(({ stem }) => isQueryStem(stem));
    const isInHeading = findPhrase(headingTokens, queryTerms) !== -1;
    if (kind === 'term') {
      // A definition comes first for the term itself. Another form of it, such as a verb, asks for a lesson.
      const isTermTyped = headingTokens.every(({ word }) =>
        queryTerms.some((term) => isSameNoun(term.word, word)),
      );
      if (isInQuery && isTermTyped) return isInHeading ? 0 : 1;
      if (isInHeading) return 2;
    }
    if (kind !== 'note' && isInHeading) return isInQuery ? 1 : 2;
    return findPhrase(listKeywords(text), queryTerms) === -1 ? 4 : 3;
  }

  #searchStems(keywords: string, combineWith: 'AND' | 'OR') {
    const queries = this.#vocabulary.parseQuery(keywords).map(({ stem, matchingStems }) => ({
      combineWith: 'OR' as const,
      queries: [...matchingStems],
      boostTerm: (term: string) => (term === stem ? 1 : PREFIX_WEIGHT),
    }));
    return this.#index.search({ combineWith, queries });
  }

  /** Returns the sections that have every word of `keywords`, the most relevant first. */
  #findSections(keywords: string): SearchSection[] {
    const unspacedWords = listUnspacedWords(keywords);
    const results = this.#searchStems(keywords, 'AND')
      .map(({ id, score }) => ({ section: this.#sections[id]!, score }))
      .filter(({ section: { pageTitle, heading, text } }) =>
        unspacedWords.every((word) => `${pageTitle} ${heading} ${text}`.includes(word)),
      );
    // A lesson with many matching sections is about the query, and one with a single section only mentions it.
    const resultsByPage = Map.groupBy(results, ({ section }) =>
      section.kind === 'term' ? section.path : getPage(section),
    );
    return [...resultsByPage.values()]
      .flatMap((pageResults) =>
        pageResults.map(({ section, score }) => ({
          section,
          score: score * Math.log2(1 + pageResults.length),
        })),
      )
      .sort((a, b) => b.score - a.score)
      .map(({ section }) => section);
  }

  /** Returns the words of `keywords` that the best partial match has, or `undefined` if there is none. */
  #relaxQuery(keywords: string): string | undefined {
    if (listUnspacedWords(keywords).length > 0) return undefined;
    const foundStems = new Set(this.#searchStems(keywords, 'OR')[0]?.queryTerms);
    const foundTerms = this.#vocabulary
      .parseQuery(keywords)
      .filter(({ matchingStems }) => !matchingStems.isDisjointFrom(foundStems));
    return foundTerms.map(({ word }) => word).join(' ') || undefined;
  }

  /** `correctedQuery` is set if the hits are for another spelling, or for only some of the words. */
  search(rawQuery: string): { hits: SearchHit[]; pageCount: number; correctedQuery?: string } {
    const typedQuery = rawQuery.slice(0, MAX_QUERY_LENGTH).normalize('NFC');
    const query = tokenize(typedQuery).reduceRight(
      (text, { word, start, end }) =>
        text.slice(0, start) +
        (this.#vocabulary.findCorrection(word) ?? text.slice(start, end)) +
        text.slice(end),
      typedQuery,
    );
    const keywords = this.#vocabulary.removeStopWords(query);
    const fullMatches = this.#findSections(keywords);
    const relaxedQuery = fullMatches.length > 0 ? undefined : this.#relaxQuery(keywords);
    const sections = relaxedQuery ? this.#findSections(relaxedQuery) : fullMatches;
    const queryTerms = this.#vocabulary.parseQuery(relaxedQuery ?? keywords);
    const hitCounts = new Map<string, number>();
    const hits = sections
      .slice(0, MAX_RANKED_COUNT)
      .map((section) => ({ section, tier: this.#getMatchTier(section, queryTerms) }))
      .sort((a, b) => a.tier - b.tier)
      .filter(({ section }) => {
        const count = (hitCounts.get(getPage(section)) ?? 0) + 1;
        hitCounts.set(getPage(section), count);
        return count <= MAX_HITS_PER_PAGE;
      })
      .slice(0, MAX_HIT_COUNT)
      .map(({ section }) => ({
        ...section,
        excerpt: createExcerpt(section.text, this.#vocabulary.stemText(section.text), queryTerms),
      }));
    return {
      hits,
      pageCount: new Set(sections.map(getPage)).size,
      correctedQuery: relaxedQuery ?? (query === typedQuery ? undefined : query),
    };
  }
}
