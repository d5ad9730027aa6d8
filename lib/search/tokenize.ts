/** Scripts that put no spaces between words. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_PATTERN = new RegExp(
  String.raw`(?<unspaced>[[${UNSPACED}]&&[\p{L}\p{M}]]+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`,
  'gv',
);

export interface Token {
  /** In lower case, with its accents, which a stemmer needs. */
  word: string;
  start: number;
  end: number;
}

/** Removes case, the accents of Latin, Greek and Cyrillic, and the vowel marks of Arabic and Hebrew. */
export function normalizeWord(word: string): string {
  const lowerCase = word.toLowerCase();
  return /^[a-z\d]*$/.test(lowerCase)
    ? lowerCase
    : lowerCase
        .normalize('NFKD')
        .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '')
        .normalize('NFC');
}

/**
 * Splits `text` into words. Unspaced text gives each character, so that any part of it can be found without a
 * dictionary. The ranking then requires a query's characters to be adjacent.
 */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, index, groups } of text.matchAll(WORD_PATTERN)) {
    let start = index;
    for (const part of groups?.unspaced ? word : [word])
      tokens.push({ word: part.toLowerCase(), start, end: (start += part.length) });
  }
  return tokens;
}

export const listWords = (text: string) => tokenize(text).map(({ word }) => word);

/** Returns the runs of unspaced characters in `text`. */
export const listUnspacedWords = (text: string) =>
  [...text.matchAll(WORD_PATTERN)].flatMap(({ groups }) => groups?.unspaced ?? []);
