import { readFileSync } from 'node:fs';
import { getFileStart } from '../diagnostics/diagnostics.ts';
import type { Cache } from '../fs/cache.ts';
import { hashContent, decodeText } from '../fs/course-directory.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { detectSecrets, getVisibleText } from '../secrets/detect.ts';
import { isCredentialFile } from '../secrets/names.ts';
import {
  explainUndecodableText,
  listJsonStrings,
  listYamlStrings,
  removeInlineMarkup,
  type SourceString,
} from './publication-text.ts';
import { SAMPLE_LOG, type PublishedSource } from './publication.ts';

const CAPTURED_ORIGIN = /\borigin["']?\s*:\s*["']?captured\b/i;
const LOG_MESSAGE = /"(?:role|type)": ?"(?:assistant|gemini)"/;
/** The properties in which an agent stores its own identifiers, signatures and images. */
const OPAQUE_LOG_KEY =
  /(?:^|_)(?:id|uuid|signature)$|[a-z](?:I[dD]|Uuid|Signature|Hash)$|[eE]ncrypted_?[cC]ontent$/;
const BASE64_IMAGE = /^(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)/;

/** Returns a function that converts an index of `text` to its line and column. */
function createLocator(text: string) {
  const lineStarts = [0, ...text.matchAll(/\n/g).map(({ index }) => index + 1)];
  return (index: number) => {
    let [low, high] = [0, lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lineStarts[middle]! <= index) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: index - lineStarts[low]! + 1 };
  };
}

/** Returns the credentials in `strings` with their locations in `source`. One with an escape sequence has its string's. */
async function scanStrings(file: string, source: string, strings: SourceString[], isAuthored: boolean) {
  const visibleStrings = strings.map(({ key, text }) => ({ key, text: getVisibleText(text) }));
  const findingsByString = await detectSecrets(visibleStrings, {
    isAuthored,
    inCredentialFile: isCredentialFile(file),
  });
  const getLocation = createLocator(source);
  return findingsByString.flatMap((findings, stringIndex) => {
    const { start: offset, end: stringEnd } = strings[stringIndex]!;
    const literal = source.slice(offset, stringEnd);
    let [index, previousEnd] = [0, 0];
    return findings.map(({ start, end, kind, name }) => {
      const value = visibleStrings[stringIndex]!.text.slice(start, end);
      // Source text is no shorter than its decoded text. The bound keeps the searches linear.
      const searchStart = index + start - previousEnd;
      const searchEnd = searchStart + 4 * (start - previousEnd) + 500;
      index = searchStart + Math.max(0, literal.slice(searchStart, searchEnd).indexOf(value.slice(0, 12)));
      previousEnd = start;
      return { kind, name, ...getLocation(offset + index), longestWord: getLongestWord(value) };
    });
  });
}

/** Compilation escapes punctuation, so a credential is recognized in compiled code by its longest word. */
const getLongestWord = (value: string) => value.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));

/** Scans `source` as it is stored and as it is displayed. In a log, every value that `import` masks is a finding. */
async function scanFile(file: string, source: string) {
  const scanText = (text: string) =>
    scanStrings(file, text, [{ key: '', text, start: 0, end: text.length }], true);
  if (/\.ya?ml$/i.test(file) && CAPTURED_ORIGIN.test(source))
    return scanStrings(file, source, listYamlStrings(source), false);
  const isJson = /\.(?:jsonl?|ndjson|ipynb|har|cast)$/i.test(file);
  if (isJson && (file === SAMPLE_LOG || LOG_MESSAGE.test(source))) {
    const strings = listJsonStrings(source).filter(
      ({ key, text }) => !OPAQUE_LOG_KEY.test(key) && !BASE64_IMAGE.test(text),
    );
    if (strings.length > 0) return scanStrings(file, source, strings, false);
  }
  const findings = await scanText(source);
  const scanDisplayedText = () => {
    if (isJson && source.includes('\\')) return scanStrings(file, source, listJsonStrings(source), true);
    if (/\.ya?ml$/i.test(file) && /\\[eux\n]/.test(source))
      return scanStrings(file, source, listYamlStrings(source), true);
    const text = /\.(?:mdx?|html?|svg|xml)$/i.test(file) ? removeInlineMarkup(source) : source;
    return text === source ? [] : scanText(text);
  };
  const reportedLines = new Set(findings.map(({ line }) => line));
  return [...findings, ...(await scanDisplayedText()).filter(({ line }) => !reportedLines.has(line))];
}

/** Returns the entries of `allowSecrets` in the form of course-relative paths. */
export const normalizeAllowedNames = (names: string[]) =>
  new Set(names.map((name) => name.replaceAll('\\', '/').replace(/^\.\//, '').normalize('NFC')));

/** Reports each credential in `sources`, except those whose variable name or file path is in `allowedNames`. */
export async function checkCredentials(
  sources: PublishedSource[],
  allowedNames: string[],
  { directory, diagnostics }: CourseResources,
  cache: Cache,
) {
  const allowed = normalizeAllowedNames(allowedNames);
  for (const { file, containingCode, isCopied } of sources) {
    if (allowed.has(file.normalize('NFC')) || directory.getEntryType(file) !== 'file') continue;
    const bytes = readFileSync(directory.toAbsolutePath(file));
    const text = decodeText(bytes);
    if (text === undefined) {
      const cause = isCopied && explainUndecodableText(bytes);
      if (cause)
        diagnostics.addError(
          getFileStart(file),
          `"${file}" can't be scanned for credentials, because ${cause}.`,
          `Save it as UTF-8. To publish it unscanned, list "${file}" under "allowSecrets" in course.yaml.`,
        );
      continue;
    }
    // The cache is on disk, so it must not hold a part of a credential.
    const scanWithoutValues = async () =>
      (await scanFile(file, text)).map(({ kind, name, line, column }) => ({ kind, name, line, column }));
    let credentials = await cache.getOrCompute(`credentials ${file}`, hashContent(bytes), scanWithoutValues);
    if (containingCode !== undefined && credentials.length > 0)
      credentials = (await scanFile(file, text)).filter(({ longestWord }) =>
        containingCode.includes(longestWord),
      );
    for (const { kind, name, line, column } of credentials) {
      if (name !== undefined && allowed.has(name)) continue;
      diagnostics.add({
        ...{ file, line, column, severity: 'error', containsSecret: true },
        message: `A credential (${kind}${name ? ` in ${name}` : ''}) would be published.`,
        hint: `Remove it, or stop publishing its file: remove any link to it, and add it to .gitignore. If it is fake, list "${name ?? file}" under "allowSecrets" in course.yaml.`,
      });
    }
  }
}
