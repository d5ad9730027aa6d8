/** Markdown parsers slow down sharply, or overflow the stack, on input nested far deeper than this. */
export const MAX_NESTING_DEPTH = 50;

const CONTAINER_MARKER = / *(>|(?:[-*+]|\d{1,9}[.)])(?: |$))/gy;
const THEMATIC_BREAK = /^[-* ]+$/;
const UNCLOSED_BRACKETS = '['.repeat(MAX_NESTING_DEPTH + 1);

interface Container {
  isQuote: boolean;
  markerColumn: number;
  contentColumn: number;
}

/** Updates `containers`, the open quotes and list items, for `line`. Returns the text after the line's markers. */
function openContainers(line: string, containers: Container[]): string {
  let contentColumn = 0;
  for (const { index, 0: text, 1: marker = '' } of line.matchAll(CONTAINER_MARKER)) {
    contentColumn = index + text.length;
    const markerColumn = contentColumn - marker.length;
    const isQuote = marker === '>';
    if (isQuote && containers.some((open) => open.isQuote && open.markerColumn === markerColumn)) continue;
    while ((containers.at(-1)?.contentColumn ?? 0) > markerColumn) containers.pop();
    containers.push({ isQuote, markerColumn, contentColumn });
    if (containers.length > MAX_NESTING_DEPTH) break;
  }
  return line.slice(contentColumn);
}

/** Returns the depth of the deepest bracket pair that closes in `text`. `innerDepths` has one entry per open bracket. */
function closeBrackets(text: string, innerDepths: number[]): number {
  let maxDepth = 0;
  for (const [token] of text.matchAll(/\\.|[[\]]/g)) {
    if (token === '[') innerDepths.push(0);
    if (token !== ']' || innerDepths.length === 0) continue;
    const depth = (innerDepths.pop() ?? 0) + 1;
    maxDepth = Math.max(maxDepth, depth);
    if (innerDepths.length > 0) innerDepths.push(Math.max(innerDepths.pop() ?? 0, depth));
  }
  return maxDepth;
}

/**
 * Returns the number of the first line at which quotes, lists or brackets exceed `MAX_NESTING_DEPTH`, or `undefined`.
 * It runs in linear time before the Markdown parser, and skips fenced code.
 */
export function findExcessiveNesting(markdown: string): number | undefined {
  const containers: Container[] = [];
  let innerDepths: number[] = [];
  let openFence: string | undefined;
  for (const [index, line] of markdown.replaceAll('\t', '    ').split('\n').entries()) {
    if (openFence) {
      if (line.replace(/^[ >]+/, '').startsWith(openFence)) openFence = undefined;
      continue;
    }
    if (line.trim() === '') innerDepths = [];
    if (THEMATIC_BREAK.test(line)) continue;
    const content = openContainers(line, containers);
    if (containers.length > MAX_NESTING_DEPTH) return index + 1;
    openFence = /^ *(`{3,}(?!.*`)|~{3,})/.exec(content)?.[1];
    if (content.includes(UNCLOSED_BRACKETS) || closeBrackets(content, innerDepths) > MAX_NESTING_DEPTH)
      return index + 1;
  }
  return undefined;
}
