import { distance } from 'fastest-levenshtein';
import type { SearchLanguage } from './section.ts';
import { listUnspacedWords, listWords, normalizeWord, tokenize, type Token } from './tokenize.ts';

const MIN_PREFIX_LENGTH = 3;
const MIN_CORRECTED_LENGTH = 3;
/** A word of at least this length may have two typos. */
const MIN_TWO_TYPO_LENGTH = 9;

export interface StemmedToken extends Token {
  stem: string;
}

export interface QueryTerm {
  word: string;
  stem: string;
  /** `stem`, and the stems of the course's words that start with the typed word. */
  matchingStems: Set<string>;
}

/** The stemmer of a language that has none, for the English words in its text. */
const removePluralSuffix = (word: string) => word.replace(/(?<=[a-z]{2}[^s])s$/, '');

/** Whether `a` and `b` differ at most in accents and a plural "s". */
export const isSameNoun = (a: string, b: string) =>
  removePluralSuffix(normalizeWord(a)) === removePluralSuffix(normalizeWord(b));

/** Whether swapping two adjacent characters of `a` gives `b`. */
function isTransposition(a: string, b: string): boolean {
  const index = a.split('').findIndex((character, offset) => character !== b[offset]);
  return b === a.slice(0, index) + a.charAt(index + 1) + a.charAt(index) + a.slice(index + 2);
}

/** The words of a course, with their stems. */
export class Vocabulary {
  readonly #entries = new Map<string, { normalizedWord: string; stem: string; count: number }>();
  readonly #stems = new Set<string>();
  readonly #stopWords: Set<string>;
  readonly #stemmer: (word: string) => string;

  constructor({ stemmer = removePluralSuffix, stopwords = [] }: SearchLanguage) {
    this.#stemmer = stemmer;
    // A contraction such as "what's" is two words.
    this.#stopWords = new Set(stopwords.flatMap((word) => normalizeWord(word).split("'")));
  }

  #getStem(word: string): string {
    return this.#entries.get(word)?.stem ?? normalizeWord(this.#stemmer(word) || word);
  }

  /** Counts an occurrence of the lower-case `word`, and returns its stem. */
  addWord(word: string): string {
    let entry = this.#entries.get(word);
    if (!entry) {
      entry = { normalizedWord: normalizeWord(word), stem: this.#getStem(word), count: 0 };
      this.#entries.set(word, entry);
      this.#stems.add(entry.stem);
    }
    entry.count++;
    return entry.stem;
  }

  stemText(text: string): StemmedToken[] {
    return tokenize(text).map((token) => ({ ...token, stem: this.#getStem(token.word) }));
  }

  isStopWord(word: string): boolean {
    return this.#stopWords.has(normalizeWord(word));
  }

  /** Keeps a stop word that is part of a name, as in `Retry-After`, and all of a query that has no other word. */
  removeStopWords(query: string): string {
    const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
    const keywords = query.replace(/[^\s'’]+/g, (chunk) => {
      if (listUnspacedWords(chunk).length === 0)
        return listWords(chunk).every((word) => this.isStopWord(word)) ? '' : chunk;
      return Array.from(segmenter.segment(chunk), ({ segment }) =>
        this.isStopWord(segment) ? ' ' : segment,
      ).join('');
    });
    return listWords(keywords).length > 0 ? keywords : query;
  }

  #createQueryTerm(word: string): QueryTerm {
    const prefix = normalizeWord(word);
    const term = { word, stem: this.#getStem(word), matchingStems: new Set<string>() };
    for (const { normalizedWord, stem } of this.#entries.values()) {
      // Without its accents, a word can have another stem.
      if (normalizedWord === prefix && !this.#stems.has(term.stem)) term.stem = stem;
      if (prefix.length < MIN_PREFIX_LENGTH ? normalizedWord === prefix : normalizedWord.startsWith(prefix))
        term.matchingStems.add(stem);
    }
    term.matchingStems.add(term.stem);
    return term;
  }

  parseQuery(query: string): QueryTerm[] {
    return listWords(query).map((word) => this.#createQueryTerm(word));
  }

  /** Returns the word of the course that `word` is most likely a misspelling of, unless `word` has a match. */
  findCorrection(word: string): string | undefined {
    if (word.length < MIN_CORRECTED_LENGTH || /\d/.test(word) || this.isStopWord(word)) return undefined;
    if (!this.#createQueryTerm(word).matchingStems.isDisjointFrom(this.#stems)) return undefined;
    const typedWord = normalizeWord(word);
    const maxDistance = typedWord.length >= MIN_TWO_TYPO_LENGTH ? 2 : 1;
    const candidates = [...this.#entries].flatMap(([candidate, { normalizedWord, count }]) => {
      if (Math.abs(normalizedWord.length - typedWord.length) > maxDistance) return [];
      const otherDistance =
        normalizedWord[0] === typedWord[0] ? distance(typedWord, normalizedWord) : Infinity;
      const editDistance = isTransposition(typedWord, normalizedWord) ? 1 : otherDistance;
      // A stop word is the last choice, because the search would ignore it.
      return editDistance > maxDistance
        ? []
        : { candidate, editDistance, count: this.isStopWord(candidate) ? 0 : count };
    });
    return candidates.sort((a, b) => a.editDistance - b.editDistance || b.count - a.count)[0]?.candidate;
  }
}
