import { classifyAssignment, findAssignments } from './assignments.ts';
import { mergeFindings, type SecretFinding } from './finding.ts';
import { findFormats } from './formats.ts';
import { findProviderTokens } from './secretlint.ts';
import { findOpaqueTokens } from './tokens.ts';
import { createRepeatFinder } from './values.ts';

/** A string of a document. `key` is the property that holds it, or is empty. */
export interface DataString {
  key: string;
  text: string;
}

interface DetectionOptions {
  /** Omits the values that may be examples or identifiers, as suits text that an author wrote. */
  isAuthored?: boolean;
  inCredentialFile?: boolean;
  knownSecrets?: (readonly [value: string, kind: string])[];
  findMore?: (text: string) => Iterable<SecretFinding>;
}

/** Joins the strings for a single scan. No finding spans a NUL. */
const SEPARATOR = '\n\0\n';

/** Removes terminal colour codes and zero-width characters, which can split a secret without a visible effect. */
export const getVisibleText = (text: string) =>
  // oxlint-disable-next-line no-control-regex
  text.replaceAll(/\u001B(?:\[[\d;:?]*[A-Za-z]|\(B)|[\u00AD\u200B\u2060\uFEFF]/g, '');

/** Returns the sorted, disjoint secrets of each of `strings`. */
export async function detectSecrets(strings: DataString[], options: DetectionOptions = {}) {
  const { isAuthored = false, inCredentialFile = false, knownSecrets = [], findMore } = options;
  const text = strings.map((string) => string.text).join(SEPARATOR);
  const offsets = [0];
  const properties = strings.flatMap(({ key, text: value }, index) => {
    const start = offsets[index]!;
    offsets.push(start + value.length + SEPARATOR.length);
    const attributes = classifyAssignment(key, value, 'literal', inCredentialFile);
    return attributes ? { start, end: start + value.length, ...attributes } : [];
  });
  const credentials = [
    ...(await findProviderTokens(text)),
    ...findFormats(text, inCredentialFile),
    ...findAssignments(text, inCredentialFile),
    ...properties,
    ...findOpaqueTokens(text),
  ].filter(({ isConfident }) => isConfident || !isAuthored);
  const secrets = credentials.map(({ start, end, kind }) => [text.slice(start, end), kind] as const);
  // The first finding of a value has its most specific kind, which its repeats take.
  const kindByValue = new Map([...knownSecrets, ...secrets].toReversed());
  const repeats = isAuthored ? [] : createRepeatFinder(kindByValue)(text);

  const findingsByString = strings.map((): SecretFinding[] => []);
  let index = 0;
  for (const finding of mergeFindings([...repeats, ...credentials, ...(findMore?.(text) ?? [])])) {
    while (offsets[index + 1]! <= finding.start) index++;
    const offset = offsets[index]!;
    const end = Math.min(finding.end - offset, strings[index]!.text.length);
    findingsByString[index]!.push({ ...finding, start: finding.start - offset, end });
  }
  return findingsByString;
}
