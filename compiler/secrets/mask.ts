import { detectSecrets, getVisibleText, type DataString } from './detect.ts';
import { findPersonalData, HOME_DIRECTORY } from './personal-data.ts';
import { type SecretFinding } from './finding.ts';
import { createRepeatFinder } from './values.ts';

/** A mask changes the distances between names and values, so a pass can expose further findings. */
const MAX_PASS_COUNT = 4;

/** Applies `transform` to every string in `value`, keys included. `key` is the property that holds the string. */
function mapStrings<T>(value: T, transform: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return transform(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, transform, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = new Map<string, unknown>();
  for (const [name, item] of Object.entries(value)) {
    const newName = transform(name, '');
    // Distinct keys can have the same mask.
    entries.set(
      entries.has(newName) ? `${newName} ${entries.size + 1}` : newName,
      mapStrings(item, transform, name),
    );
  }
  return Object.fromEntries(entries) as T;
}

function listStrings(data: unknown): DataString[] {
  const strings: DataString[] = [];
  mapStrings(data, (text, key) => (strings.push({ key, text: getVisibleText(text) }), text));
  return strings;
}

/** Returns the kind of each credential in the strings of `context` that share a distinctive word with `strings`. */
async function findContextSecrets(strings: DataString[], context: unknown) {
  if (context === undefined) return [];
  const words = strings.flatMap(({ text }) => text.match(/[\w!@#$%^&*+/-]{8,200}/g) ?? []);
  const findWords = createRepeatFinder(new Map(words.map((word) => [word, 'word'])));
  const selected = listStrings(context).filter(({ text }) => !findWords(text).next().done);
  return (await detectSecrets(selected)).flatMap((findings, index) =>
    findings.map(({ start, end, kind }) => [selected[index]!.text.slice(start, end), kind] as const),
  );
}

/** Replaces each of the sorted, disjoint `findings` in `text` with its mask. */
export function applyMasks(text: string, findings: SecretFinding[]): string {
  const parts = findings.map(
    ({ start, kind }, index) =>
      text.slice(findings[index - 1]?.end ?? 0, start) + (kind === HOME_DIRECTORY ? '~' : `[masked ${kind}]`),
  );
  return parts.join('') + text.slice(findings.at(-1)?.end ?? 0);
}

/**
 * Returns a copy of `data` with credentials and personal data masked, and the number of masks of each kind.
 * A distinctive value that only `context` identifies as a credential is masked in `data` too. A value for which
 * `isExempt` returns `true` is not masked.
 */
export async function maskSecrets<T>(data: T, context?: unknown, isExempt?: (value: string) => boolean) {
  const counts = new Map<string, number>();
  const knownSecrets = await findContextSecrets(listStrings(data), context);
  let masked = data;
  for (let pass = 0, hasChanged = true; hasChanged && pass < MAX_PASS_COUNT; pass++) {
    const strings = listStrings(masked);
    const findingsByString = await detectSecrets(strings, { knownSecrets, findMore: findPersonalData });
    let index = 0;
    hasChanged = false;
    masked = mapStrings(masked, (original) => {
      const { text } = strings[index]!;
      const findings = findingsByString[index++]!.filter(
        ({ start, end }) => !isExempt?.(text.slice(start, end)),
      );
      for (const { kind } of findings) counts.set(kind, (counts.get(kind) ?? 0) + 1);
      hasChanged ||= findings.length > 0;
      return findings.length > 0 ? applyMasks(text, findings) : original;
    });
  }
  return { masked, counts };
}
