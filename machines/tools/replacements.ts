import { splitLines } from '../types/file-map.ts';

/** Replaces the range from `start` to `end`, which are offsets in text with LF line endings. */
interface Replacement {
  start: number;
  end: number;
  newText: string;
}

export const normalizeNewlines = (text: string) => text.replace(/\r\n?/g, '\n');

/** Applies NFKC, removes trailing whitespace from each line, and converts typographic quotes and dashes to ASCII. */
export const normalizeTypography = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/[^\n]+/g, (line) => line.trimEnd())
    .replace(/[‘-‛]/g, "'")
    .replace(/[“-‟]/g, '"')
    .replace(/[‐-―−]/g, '-');

/** Converts sorted `matches` in `normalizedText` to replacements of the corresponding whole lines of `text`. */
export function expandToLines(text: string, normalizedText: string, matches: Replacement[]): Replacement[] {
  const lineReplacements: Replacement[] = [];
  for (const match of matches) {
    const start = normalizedText.slice(0, match.start).lastIndexOf('\n') + 1;
    const end = normalizedText.indexOf('\n', match.end - 1) + 1 || normalizedText.length;
    // Matches that share a line are merged into one replacement.
    const previous = start < (lineReplacements.at(-1)?.end ?? 0) ? lineReplacements.pop() : undefined;
    const prefix =
      previous?.newText.slice(0, match.start - previous.end) ?? normalizedText.slice(start, match.start);
    const newText = prefix + match.newText + normalizedText.slice(match.end, end);
    lineReplacements.push({ start: previous?.start ?? start, end, newText });
  }
  const convertOffset = (offset: number) =>
    text.split(/(?<=\n)/, splitLines(normalizedText.slice(0, offset)).length).join('').length;
  return lineReplacements.map(({ start, end, newText }) => ({
    start: convertOffset(start),
    end: convertOffset(end),
    newText,
  }));
}

/** Applies sorted `replacements` to `text`, whose line endings are kept. New text takes that of its first line. */
export function applyReplacements(text: string, replacements: Replacement[]): string {
  // With CRLF as one element, an index in `characters` is an offset in the LF text.
  const characters = text.match(/\r\n|./gs) ?? [];
  const sliceText = (start: number, end?: number) => characters.slice(start, end).join('');
  const lastLineEnding = text.match(/\r?\n/g)?.at(-1) ?? (text.includes('\r') ? '\r' : '\n');
  const parts = [];
  let cursor = 0;
  for (const { start, end, newText } of replacements) {
    const lineEnding = sliceText(start).match(/\r?\n/)?.[0] ?? lastLineEnding;
    parts.push(sliceText(cursor, start), newText.replaceAll('\n', lineEnding));
    cursor = end;
  }
  // A CR and an LF in adjacent parts are two line breaks, and must not be read as one CRLF.
  return [...parts, sliceText(cursor)].reduce(
    (result, part) => result + (result.endsWith('\r') && part.startsWith('\n') ? '\n' : '') + part,
  );
}
