import { isMap, isNode, isScalar, Pair, parseDocument, Scalar, YAMLMap, type Document } from 'yaml';
import type { StringTable } from '#lib/i18n/translator.ts';
import { normalizeKey } from '../yaml/schema-helpers.ts';
import { getPlaceholders, getPluralCategories } from './interface-strings.ts';

const SAMPLE_COUNTS = Array.from({ length: 201 }, (_, count) => count);

/** Describes the variants that integers select in `language`, such as "one (1) | other (0, 2, 3…)". */
export function describePluralForms(language: string): string | undefined {
  const rules = new Intl.PluralRules(language);
  const countsByCategory = Map.groupBy(SAMPLE_COUNTS, (count) => rules.select(count));
  const forms = getPluralCategories(language).flatMap((category) => {
    const counts = countsByCategory.get(category);
    return counts ? `${category} (${counts.slice(0, 3).join(', ')}${counts.length > 3 ? '…' : ''})` : [];
  });
  return forms.length > 1 ? forms.join('|') : undefined;
}

function createEntry(key: string, englishText: string, pluralForms?: string) {
  const placeholders = [...new Set(getPlaceholders(englishText))].map((name) => `{${name}}`);
  const lines = englishText.split('\n');
  if (placeholders.length > 0) lines.push(`Placeholders: ${placeholders.join(' ')}`);
  if (englishText.includes('|')) lines.push(`Plural forms: ${pluralForms ?? 'only one, without "|"'}`);
  else if (pluralForms && placeholders.includes('{n}')) lines.push(`Plural forms, if needed: ${pluralForms}`);
  return new Pair(
    Object.assign(new Scalar(key), { commentBefore: lines.map((line) => ` ${line}`).join('\n') }),
    Object.assign(new Scalar(''), { type: Scalar.QUOTE_DOUBLE }),
  );
}

/** Returns `node` as a block map. An empty node is replaced by a map that has its comments. */
function toBlockMap(node: unknown, document: Document): YAMLMap {
  if (isMap(node)) return Object.assign(node, { flow: false });
  if (!isNode(node)) return new YAMLMap();
  const map = isScalar(node) ? new YAMLMap() : toBlockMap(document.createNode(node.toJS(document)), document);
  map.commentBefore = [node.commentBefore, node.comment].filter(Boolean).join('\n') || undefined;
  return map;
}

function getOrInsertMap(parent: YAMLMap, name: string, document: Document): YAMLMap {
  let pair = parent.items.find(({ key }) => normalizeKey(String(key)) === normalizeKey(name));
  if (!pair) parent.items.push((pair = new Pair(name)));
  return (pair.value = toBlockMap(pair.value, document));
}

/** Returns the settings file `source` with an empty, commented entry for each string of `tables` that it has no key for. */
export function addStringEntries(source: string, tables: StringTable[], language: string) {
  const document: Document = parseDocument(source, { merge: true });
  const root = toBlockMap(document.contents, document);
  document.contents = root;
  const strings = getOrInsertMap(root, 'strings', document);
  const pluralForms = describePluralForms(language);
  let addedCount = 0;
  for (const { name, texts } of tables) {
    const section = getOrInsertMap(strings, name, document);
    // `toJS` includes the keys that `<<` merges.
    const existingKeys = new Set(Object.keys(section.toJS(document)).map(normalizeKey));
    for (const [key, englishText] of Object.entries(texts)) {
      if (existingKeys.has(normalizeKey(key))) continue;
      section.items.push(createEntry(key, englishText, pluralForms));
      addedCount++;
    }
  }
  return { text: document.toString({ lineWidth: 0, flowCollectionPadding: false }), addedCount };
}
