import { tryParseJson } from '../json.ts';
import { createYieldScheduler } from './yield.ts';

/** `text` is one line of JSON Lines, or the header or one message of a JSON document. It starts on `line`. */
export type RecordListener = (text: string, line: number) => void;
type ProgressListener = (fraction: number) => void;

/** Matches what precedes the first record if the records are in an array (`jq -s`) or pretty-printed (`jq`). */
const REFORMATTED_PREFIX_PATTERN = /^\s*(\[(?=\s*\{)|(?=\{[ \t\r]*\n))/;

/** Only a line feed ends a line, because JSON may contain other Unicode line separators. */
async function forEachLine(file: Blob, onRecord: RecordListener, onProgress: ProgressListener) {
  const [reader, decoder, yieldIfDue] = [
    file.stream().getReader(),
    new TextDecoder(),
    createYieldScheduler(),
  ];
  let [partialLine, byteCount, line] = ['', 0, 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const texts = decoder.decode(chunk.value, { stream: true }).split('\n');
    texts[0] = partialLine + texts[0];
    partialLine = texts.pop() ?? '';
    for (const text of texts) {
      onRecord(text, ++line);
      const yieldPromise = yieldIfDue();
      if (yieldPromise) await yieldPromise;
    }
    onProgress((byteCount += chunk.value.length) / file.size);
  }
  onRecord(partialLine + decoder.decode(), line + 1);
}

/** Returns the index of the quote that closes the string opened at `index`, or the length of `text`. */
function findStringEnd(text: string, index: number): number {
  for (let end = text.indexOf('"', index + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashCount = 0;
    while (text[end - 1 - backslashCount] === '\\') backslashCount++;
    if (backslashCount % 2 === 0) return end;
  }
  return text.length;
}

/** Splits `text` into the objects that follow `arrayStart`, because one `JSON.parse` of an array would freeze the page. */
async function forEachElement(
  text: string,
  arrayStart: number,
  onRecord: RecordListener,
  onProgress: ProgressListener,
) {
  const yieldIfDue = createYieldScheduler();
  let [depth, start, startLine] = [0, 0, 0];
  let line = text.slice(0, arrayStart).split('\n').length;
  for (let index = arrayStart; index < text.length && depth >= 0; index++) {
    const character = text[index];
    if (character === '"') index = findStringEnd(text, index);
    else if (character === '\n') line++;
    else if ((character === '{' || character === '[') && depth++ === 0) [start, startLine] = [index, line];
    else if ((character === '}' || character === ']') && --depth === 0) {
      onRecord(text.slice(start, index + 1), startLine);
      const yieldPromise = yieldIfDue();
      if (!yieldPromise) continue;
      onProgress(index / text.length);
      await yieldPromise;
    }
  }
  if (depth > 0) onRecord(text.slice(start), startLine);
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
    return forEachElement(await file.text(), arrayStart, onRecord, onProgress);
  }
  const prefix = REFORMATTED_PREFIX_PATTERN.exec(head)?.[0];
  if (prefix === undefined) return forEachLine(file, onRecord, onProgress);
  return forEachElement(await file.text(), prefix.length, onRecord, onProgress);
}
