import { distance } from 'fastest-levenshtein';
import MiniSearch from 'minisearch';
import type { SearchSection } from './section.ts';
import { listTerms, listUnspacedWords, tokenize, type Token } from './tokenize.ts';

const MAX_HIT_COUNT = 12;
const MAX_HITS_PER_PAGE = 3;
/** Only this many of the best-scoring sections are examined for phrases. */
const MAX_RANKED_COUNT = 150;
const MAX_QUERY_LENGTH = 200;
const MIN_PREFIX_LENGTH = 3;
/** A shorter word is too close to too many others to be corrected. */
const MIN_CORRECTED_LENGTH = 5;
const EXCERPT_LENGTH = 150;
const EXCERPT_LEAD_LENGTH = 40;

export interface SearchHit extends SearchSection {
  /** Alternating unmatched and matched text. */
  excerpt: string[];
}

const sortLetters = (word: string) => [...word].sort().join('');
const matchesTerm = (term: string, queryTerm: string) =>
  term === queryTerm || (queryTerm.length >= MIN_PREFIX_LENGTH && term.startsWith(queryTerm));

/** Returns the index in `tokens` at which `queryTerms` occur in sequence, or -1. */
const findPhrase = (tokens: Token[], queryTerms: string[]) =>
  tokens.findIndex((_, index) =>
    queryTerms.every((queryTerm, offset) => matchesTerm(tokens[index + offset]?.term ?? '', queryTerm)),
  );

/** Returns a lower number for a better kind of match. */
function getMatchTier({ heading, text, kind }: SearchSection, queryTerms: string[]): number {
  const headingTokens = tokenize(heading);
  const isExact = headingTokens.map(({ term }) => term).join() === queryTerms.join();
  if (isExact) return kind === 'term' ? 0 : 1;
  if (kind === 'term' && headingTokens.every(({ term }) => queryTerms.includes(term))) return 1;
  if (kind !== 'note' && findPhrase(headingTokens, queryTerms) !== -1) return 2;
  return findPhrase(tokenize(text), queryTerms) === -1 ? 4 : 3;
}

function createExcerpt(text: string, queryTerms: string[]): string[] {
  const tokens = tokenize(text);
  const matches = tokens.filter(({ term }) => queryTerms.some((queryTerm) => matchesTerm(term, queryTerm)));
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
  readonly #index = new MiniSearch<SearchSection & { id: number }>({
    fields: ['pageTitle', 'heading', 'text'],
    tokenize: listTerms,
    processTerm: (term) => term,
    searchOptions: {
      combineWith: 'AND',
      boost: { heading: 3 },
      prefix: (term) => term.length >= MIN_PREFIX_LENGTH,
    },
  });

  private constructor(sections: SearchSection[]) {
    this.#sections = sections;
  }

  /** Indexes `sections` in slices, so that typing stays responsive. */
  static async create(sections: SearchSection[]) {
    const index = new SearchIndex(sections);
    await index.#index.addAllAsync(
      sections.map((section, id) => ({ ...section, id })),
      { chunkSize: 40 },
    );
    return index;
  }

  /** Returns the word of the course that `term` is most likely a misspelling of, or `undefined`. */
  #findCorrection(term: string): string | undefined {
    if (
      term.length < MIN_CORRECTED_LENGTH ||
      this.#index.search({ queries: [term] }, { tokenize: (text) => [text] }).length > 0
    )
      return undefined;
    const isTypo = (candidate: string) =>
      candidate[0] === term[0] &&
      (distance(term, candidate) <= (term.length >= 9 ? 2 : 1) ||
        sortLetters(candidate) === sortLetters(term));
    const results = this.#index.search(term, { fuzzy: 2, prefix: false });
    const candidates = Map.groupBy(
      results.flatMap(({ id, terms }) => terms.filter(isTypo).map((candidate) => ({ id, candidate }))),
      ({ candidate }) => candidate,
    );
    const [best] = [...candidates].sort(
      ([a, aUses], [b, bUses]) => distance(term, a) - distance(term, b) || bUses.length - aUses.length,
    );
    const section = this.#sections[best?.[1][0]?.id];
    const source = section ? `${section.text} ${section.heading} ${section.pageTitle}` : '';
    const token = tokenize(source).find((candidate) => candidate.term === best?.[0]);
    return token && source.slice(token.start, token.end).toLowerCase();
  }

  /** `correctedQuery` is set if the hits are for another spelling. */
  search(rawQuery: string): { hits: SearchHit[]; pageCount: number; correctedQuery?: string } {
    const typedQuery = rawQuery.slice(0, MAX_QUERY_LENGTH);
    const query = tokenize(typedQuery).reduceRight(
      (text, { term, start, end }) =>
        text.slice(0, start) + (this.#findCorrection(term) ?? text.slice(start, end)) + text.slice(end),
      typedQuery,
    );
    const [queryTerms, unspacedWords] = [listTerms(query), listUnspacedWords(query)];
    const sections = this.#index
      .search(query)
      .flatMap(({ id }) => this.#sections[id] ?? [])
      .filter(({ pageTitle, heading, text }) =>
        unspacedWords.every((word) => `${pageTitle} ${heading} ${text}`.includes(word)),
      );
    const getPage = ({ path }: SearchSection) => path.replace(/#.*/s, '');
    const hitCounts = new Map<string, number>();
    const hits = sections
      .slice(0, MAX_RANKED_COUNT)
      .map((section) => ({ section, tier: getMatchTier(section, queryTerms) }))
      .sort((a, b) => a.tier - b.tier)
      .filter(({ section }) => {
        const count = (hitCounts.get(getPage(section)) ?? 0) + 1;
        hitCounts.set(getPage(section), count);
        return count <= MAX_HITS_PER_PAGE;
      })
      .slice(0, MAX_HIT_COUNT)
      .map(({ section }) => ({ ...section, excerpt: createExcerpt(section.text, queryTerms) }));
    return {
      hits,
      pageCount: new Set(sections.map(getPage)).size,
      correctedQuery: query === typedQuery ? undefined : query,
    };
  }
}
