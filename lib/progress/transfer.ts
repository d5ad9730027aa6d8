import { isObject, tryParseJson } from '../json.ts';
import { listAlternatives } from './alternatives.ts';
import { normalizeLearnerName } from './learner-name.ts';
import { mergeRecords } from './merge.ts';
import { parseRecord, VERSION, type ProgressRecord } from './records.ts';
import type { ProgressStore } from './store.ts';

const FORMAT = 'turn-by-turn-progress';

/** Twice the browser's localStorage quota. */
export const MAX_IMPORT_BYTES = 20_000_000;

type Entry = [key: string, text: string];

export interface Refusal {
  refused: 'notProgress' | 'newer' | 'otherCourse';
  course?: string;
}

/** `name` is an optional field of version 1, which readers that predate it ignore. */
export function exportProgress(store: ProgressStore, course: string, learnerName?: string): string {
  const name = normalizeLearnerName(learnerName);
  const keys = store.keys();
  const records = Object.fromEntries(
    keys.filter((key) => store.get(key)).map((key) => [key, store.get(key)]),
  );
  const kept = Object.fromEntries(
    keys.filter((key) => !store.get(key)).map((key) => [key, store.readText(key)]),
  );
  return `${JSON.stringify({ format: FORMAT, version: VERSION, course, name, records, kept }, null, 2)}\n`;
}

/** What an import changed. */
export interface ImportCounts {
  added: number;
  replaced: number;
  alternatives: number;
  unreadable: number;
}

export type Imported = Refusal | (ImportCounts & { name?: string });

/** Validates the top level of an exported file. `entries` has each record's key and JSON text, valid or not. */
export function parseExport(course: string, text: string): Refusal | { name?: string; entries: Entry[] } {
  const file = tryParseJson(text);
  if (!isObject(file) || file.format !== FORMAT || typeof file.version !== 'number')
    return { refused: 'notProgress' };
  if (file.course !== course)
    return { refused: 'otherCourse', course: typeof file.course === 'string' ? file.course : '?' };
  if (file.version > VERSION) return { refused: 'newer' };
  if (!isObject(file.records)) return { refused: 'notProgress' };
  const entries = [
    ...Object.entries(file.records).map(([key, record]): Entry => [key, JSON.stringify(record)]),
    ...Object.entries(isObject(file.kept) ? file.kept : {}).map(([key, kept]): Entry => [
      key,
      typeof kept === 'string' ? kept : JSON.stringify(kept),
    ]),
  ];
  return { name: normalizeLearnerName(file.name), entries };
}

/** Merges an exported file into the store. It never removes anything. */
export function importProgress(store: ProgressStore, course: string, text: string): Imported {
  const file = parseExport(course, text);
  if ('refused' in file) {
    if (file.refused === 'newer') {
      store.quarantineValue('file', text);
      store.invalidate();
    }
    return file;
  }
  const counts = mergeEntries(store, file.entries);
  store.invalidate();
  return { ...counts, name: file.name };
}

/** Parses `entries`, and omits the invalid ones. */
export function collectRecords(entries: Entry[]) {
  const records = new Map<string, ProgressRecord>();
  for (const [key, text] of entries) {
    const record = parseRecord(key, text);
    if (record) records.set(key, record);
  }
  return records;
}

const serializeAlternatives = (store: ProgressStore) =>
  new Set(listAlternatives(store).map((alternative) => JSON.stringify(alternative)));

function mergeEntries(store: ProgressStore, entries: Entry[]): ImportCounts {
  const counts = { added: 0, replaced: 0, alternatives: 0, unreadable: 0 };
  const local = collectRecords(store.keys().map((key) => [key, store.readText(key) ?? '']));
  const previousAlternatives = serializeAlternatives(store);
  for (const [key, record] of mergeRecords(local, collectRecords(entries))) {
    const previous = local.get(key);
    if (!previous) counts.added++;
    else if (JSON.stringify(previous.value) !== JSON.stringify(record.value)) counts.replaced++;
    if (JSON.stringify(previous) !== JSON.stringify(record)) store.put(key, JSON.stringify(record));
  }
  counts.alternatives = serializeAlternatives(store).difference(previousAlternatives).size;

  const keyCount = store.keys().length;
  for (const [key, text] of entries) {
    if (!parseRecord(key, text) && store.readText(key) !== text) store.quarantineValue(key, text);
  }
  counts.unreadable = store.keys().length - keyCount;
  return counts;
}
