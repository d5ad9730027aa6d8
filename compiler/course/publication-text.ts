import { isPair, isScalar, parseDocument, visit } from 'yaml';
import type { DataString } from '../secrets/detect.ts';

/** A decoded string of a file, with the range of its source text. */
export interface SourceString extends DataString {
  start: number;
  end: number;
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
const INLINE_MARKUP = /<\/?(?:tspan|span|b|i|em|strong|wbr)\b[^<>\n]{0,500}>|\\(?=[_*-])/g;

/** Returns the string literals of the JSON or JSON Lines `source`, keys included. */
export function listJsonStrings(source: string): SourceString[] {
  const strings: SourceString[] = [];
  for (const { 0: literal, index: start } of source.matchAll(JSON_STRING)) {
    const previous = strings.at(-1);
    const key = previous && /^\s*:\s*$/.test(source.slice(previous.end, start)) ? previous.text : '';
    let text = literal.slice(1, -1);
    try {
      text = JSON.parse(literal);
    } catch {
      // An invalid escape sequence is scanned as it is written.
    }
    strings.push({ key, text, start, end: start + literal.length });
  }
  return strings;
}

/** Returns the string scalars of the YAML `source`, keys included. */
export function listYamlStrings(source: string): SourceString[] {
  const strings: SourceString[] = [];
  visit(parseDocument(source, { uniqueKeys: false }), {
    Scalar(role, { value, range }, path) {
      const parent = path.at(-1);
      const key = role === 'value' && isPair(parent) && isScalar(parent.key) ? String(parent.key.value) : '';
      if (typeof value === 'string' && range)
        strings.push({ key, text: value, start: range[0], end: range[1] });
    },
  });
  return strings;
}

/** Returns Markdown, HTML or SVG `source` without inline tags, escapes and ASCII character references. */
export function removeInlineMarkup(source: string): string {
  return source
    .replaceAll(INLINE_MARKUP, '')
    .replaceAll(/&#(x[2-7][\da-f]|[3-9]\d|1[0-2]\d);|&quot;/gi, (_, code) =>
      code ? String.fromCharCode(Number(`0${code}`)) : '"',
    );
}

/** Returns why `bytes`, which are not valid UTF-8 text, are unreadable text, or `undefined` if they are binary. */
export function explainUndecodableText(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 8192);
  const characters = head.toString('latin1');
  if (/^(?:\xFF\xFE|\xFE\xFF|\0?(?:[\t-~]\0){8})/.test(characters))
    return 'it is encoded as UTF-16 or UTF-32';
  const controlCount = head.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  if (characters.startsWith('%PDF') || controlCount > head.length / 50) return undefined;
  return bytes.includes(0)
    ? 'it contains a NUL byte'
    : 'it has bytes of another encoding, such as Windows-1252';
}
