/** A word of at most this many characters fits on one line of a 320 px page, in a list or a heading too. */
const MAX_NOWRAP_LENGTH = 16;

/**
 * Splits inline code so that each hyphenated word is a part of its own, whose `className` prevents a line break at
 * its hyphens. A `long-word` still wraps if it is wider than a whole line.
 */
export function splitInlineCode(code: string): { text: string; className?: 'short-word' | 'long-word' }[] {
  if (!code.includes('-')) return [{ text: code }];
  return code
    .split(/(\s+)/)
    .filter(Boolean)
    .map((text) =>
      text.length > 1 && text.includes('-')
        ? { text, className: text.length > MAX_NOWRAP_LENGTH ? 'long-word' : 'short-word' }
        : { text },
    );
}
