import { classifyAssignment } from './assignments.ts';
import { detectCredentials } from './detect.ts';
import { mergeFindings, type Finding } from './finding.ts';
import { findPersonalData, HOME_DIRECTORY } from './personal-data.ts';
import { createRepeatFinder } from './repeats.ts';

/** Joins the strings for a single scan. The patterns don't match across a NUL. */
const SEPARATOR = '\n\0\n';

/** Applies `transform` to every string in `value`, keys included. `key` is the property that holds the string. */
function mapStrings<T>(value: T, transform: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return transform(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, transform, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [transform(name, ''), mapStrings(item, transform, name)]),
  ) as T;
}

/** Joins the strings of `data` with `SEPARATOR`, and returns that text with the credentials in it. */
async function scanData(data: unknown) {
  const strings: string[] = [];
  const properties: Finding[] = [];
  let offset = 0;
  mapStrings(data, (value, name) => {
    const attributes = classifyAssignment({ name, value, syntax: 'literal' });
    if (attributes) properties.push({ start: offset, end: offset + value.length, ...attributes });
    else if (/^(?:authorization|cookie)$/i.test(name) && /^\w+[ =][^[]/.test(value))
      properties.push({ start: offset, end: offset + value.length, kind: `${name.toLowerCase()} header` });
    strings.push(value);
    offset += value.length + SEPARATOR.length;
    return value;
  });
  const text = strings.join(SEPARATOR);
  const credentials = [...(await detectCredentials(text)), ...properties];
  const kindByValue = new Map(credentials.map(({ start, end, kind }) => [text.slice(start, end), kind]));
  return { text, credentials, kindByValue };
}

/** Returns the properties of `context` that share a distinctive word with `text`. The rest needs no scan. */
function selectContext(text: string, context: unknown): Record<string, string>[] {
  const selected: Record<string, string>[] = [];
  if (context === undefined) return selected;
  const words = text.match(/[\w!@#$%^&*+/-]{8,200}/g) ?? [];
  const findWords = createRepeatFinder(new Map(words.map((word) => [word, 'word'])));
  mapStrings(context, (value, key) => {
    if (findWords(value).length > 0) selected.push({ [key]: value });
    return value;
  });
  return selected;
}

async function findSecrets(data: unknown, context: unknown): Promise<Finding[]> {
  const { text, credentials, kindByValue } = await scanData(data);
  const contextScan = await scanData(selectContext(text, context));
  const findRepeats = createRepeatFinder(new Map([...contextScan.kindByValue, ...kindByValue]));
  return mergeFindings([...credentials, ...findRepeats(text), ...findPersonalData(text)]);
}

/**
 * Returns a copy of `data` with credentials and personal data masked, and the number of masks of each kind.
 * A distinctive value that only `context` identifies as a credential is masked in `data` too.
 */
export async function maskSecrets<T>(
  data: T,
  context?: unknown,
): Promise<{ masked: T; counts: Map<string, number> }> {
  const findings = await findSecrets(data, context);
  const counts = new Map<string, number>();
  let offset = 0;
  let findingIndex = 0;
  const masked = mapStrings(data, (text) => {
    let result = '';
    let copiedLength = 0;
    while (findingIndex < findings.length && findings[findingIndex]!.start < offset + text.length) {
      const { start, end, kind } = findings[findingIndex]!;
      result += text.slice(copiedLength, Math.max(0, start - offset));
      result += kind === HOME_DIRECTORY ? '~' : `[masked ${kind}]`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      copiedLength = end - offset;
      // A finding that continues into the next string is applied there too.
      if (copiedLength > text.length + SEPARATOR.length) break;
      findingIndex++;
    }
    offset += text.length + SEPARATOR.length;
    return result + text.slice(copiedLength);
  });
  return { masked, counts };
}
