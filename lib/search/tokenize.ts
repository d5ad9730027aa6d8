/** Scripts that put no spaces between words. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_PATTERN = new RegExp(
  String.raw`(?<unspaced>[[${UNSPACED}]&&[\p{L}\p{M}]]+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`,
  'gv',
);

export interface Token {
  /** The normalized form, which is compared. */
  term: string;
  start: number;
  end: number;
}

/** Removes case, the accents of Latin, Greek and Cyrillic, the vowel marks of Arabic and Hebrew, and a plural "s". */
function normalizeWord(word: string): string {
  const lowerCase = word.toLowerCase();
  const folded = /^[a-z\d]*$/.test(lowerCase)
    ? lowerCase
    : lowerCase
        .normalize('NFKD')
        .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '')
        .normalize('NFC');
  return folded.replace(/(?<=[a-z]{2}[^s])s$/, '');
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
      tokens.push({ term: normalizeWord(part), start, end: (start += part.length) });
  }
  return tokens;
}

export const listTerms = (text: string) => tokenize(text).map(({ term }) => term);

/** Returns the runs of unspaced characters in `text`. */
export const listUnspacedWords = (text: string) =>
  [...text.matchAll(WORD_PATTERN)].flatMap(({ groups }) => groups?.unspaced ?? []);
