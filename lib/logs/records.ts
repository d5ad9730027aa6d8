import { tryParseJson } from '../json.ts';
import { createYieldScheduler } from './yield.ts';

/** `text` is one line of JSON Lines, or the header or one message of a JSON document. It starts on `line`. */
export type RecordListener = (text: string, line: number) => void;
type ProgressListener = (fraction: number) => void;

/** Matches what precedes the first record if the records are in an array (`jq -s`) or pretty-printed (`jq`). */
const REFORMATTED_PREFIX_PATTERN = /^\s*(\[(?=\s*\{)|(?=\{[ \t\r]*\n))/;

const [SPACE, QUOTE, LINE_FEED, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [
  32, 34, 10, 123, 125, 91, 93,
];

/** The most bytes that are parsed between two opportunities to yield to the event loop. */
const CHUNK_BYTES = 64_000;

/** Calls `onRecord` for the records that end in `chunk`. The rest is kept for the next chunk, or output if `isLast`. */
type RecordSplitter = (chunk: string, isLast: boolean, onRecord: RecordListener) => void;

/** Only a line feed ends a line, because JSON may contain other Unicode line separators. */
function createLineSplitter(): RecordSplitter {
  let [partialLine, line] = ['', 0];
  return (chunk, isLast, onRecord) => {
    const texts = chunk.split('\n');
    texts[0] = partialLine + texts[0];
    if (!isLast) partialLine = texts.pop() ?? '';
    for (const text of texts) onRecord(text, ++line);
  };
}

/** Whether an odd number of backslashes precedes `index`. */
function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (start > 0 && text[start - 1] === '\\') start--;
  return (index - start) % 2 === 1;
}

/** Returns the index of the first unescaped quote from `start` on, or the length of `text`. */
function findStringEnd(text: string, start: number): number {
  let end = text.indexOf('"', start);
  while (end !== -1 && isEscaped(text, end)) end = text.indexOf('"', end + 1);
  return end === -1 ? text.length : end;
}

/** Splits off the objects that follow `prefix`, because one `JSON.parse` of an array would freeze the page. */
function createElementSplitter(prefix: string): RecordSplitter {
  let state = {
    skipCount: prefix.length,
    depth: 0,
    line: prefix.split('\n').length,
    startLine: 0,
    isInString: false,
    partialText: '',
  };
  return (chunk, isLast, onRecord) => {
    // Local variables are faster in the loop than captured ones.
    let { skipCount: index, depth, line, startLine, isInString, partialText } = state;
    let start = 0;
    if (isInString) index = findStringEnd(chunk, 0) + 1;
    for (; index < chunk.length && depth >= 0; index++) {
      const code = chunk.charCodeAt(index);
      if (code === SPACE) continue;
      if (code === QUOTE) index = findStringEnd(chunk, index + 1);
      else if (code === LINE_FEED) line++;
      else if ((code === OPEN_BRACE || code === OPEN_BRACKET) && depth++ === 0)
        [start, startLine] = [index, line];
      else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --depth === 0) {
        onRecord(partialText + chunk.slice(start, index + 1), startLine);
        partialText = '';
      }
    }
    if (depth > 0) partialText += chunk.slice(start);
    if (depth > 0 && isLast) onRecord(partialText, startLine);
    isInString = state.skipCount <= chunk.length && index > chunk.length;
    state = {
      skipCount: Math.max(0, state.skipCount - chunk.length),
      depth,
      line,
      startLine,
      isInString,
      partialText,
    };
  };
}

/** Streams `file`, so that reading overlaps parsing. Only the last chunk can end within an escape sequence. */
async function readRecords(
  file: Blob,
  splitRecords: RecordSplitter,
  onRecord: RecordListener,
  onProgress: ProgressListener,
) {
  const [reader, decoder, yieldIfDue] = [
    file.stream().getReader(),
    new TextDecoder(),
    createYieldScheduler(),
  ];
  let [byteCount, backslash] = [0, ''];
  for (let result = await reader.read(); !result.done; result = await reader.read()) {
    for (let offset = 0; offset < result.value.length; offset += CHUNK_BYTES) {
      const bytes = result.value.subarray(offset, offset + CHUNK_BYTES);
      const chunk: string = backslash + decoder.decode(bytes, { stream: true });
      backslash = isEscaped(chunk, chunk.length) ? '\\' : '';
      splitRecords(backslash ? chunk.slice(0, -1) : chunk, false, onRecord);
      byteCount += bytes.length;
      const yieldPromise = yieldIfDue();
      if (!yieldPromise) continue;
      onProgress(byteCount / file.size);
      await yieldPromise;
    }
  }
  splitRecords(backslash + decoder.decode(), true, onRecord);
  onProgress(1);
}

/** `head` is the start of `file`. The header of a document has the fields that precede `messages`, which is left empty. */
export async function forEachRecord(
  file: Blob,
  head: string,
  onRecord: RecordListener,
  onProgress: ProgressListener,
) {
  const match = /"messages"\s*:\s*\[/.exec(head);
  const arrayStart = match ? match.index + match[0].length : 0;
  const header = `${head.slice(0, arrayStart)}]}`;
  if (tryParseJson(header) !== undefined) {
    onRecord(header, 1);
    return readRecords(file, createElementSplitter(head.slice(0, arrayStart)), onRecord, onProgress);
  }
  const prefix = REFORMATTED_PREFIX_PATTERN.exec(head)?.[0];
  const splitRecords = prefix === undefined ? createLineSplitter() : createElementSplitter(prefix);
  return readRecords(file, splitRecords, onRecord, onProgress);
}
