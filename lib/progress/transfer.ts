import { isObject, tryParseJson } from '../json.ts';
import { normalizeLearnerName } from './learner-name.ts';
import { mergeIntoStore } from './merge.ts';
import { readEntries, type TextEntry } from './migrate.ts';
import { FORMAT_VERSION, getKind, type RecordKey } from './records.ts';
import type { ProgressStore } from './store.ts';

const FORMAT = 'turn-by-turn-progress';

export const MAX_IMPORT_BYTES = 100_000_000;
export const NAME_KEY: RecordKey<'setting'> = 'setting:name';

export interface Refusal {
  refused: 'notProgress' | 'newer' | 'otherCourse';
  course?: string;
}

/** Includes records that exist only in memory because storage is full. */
export function exportProgress(store: ProgressStore, course: string): string {
  const name = normalizeLearnerName(store.get(NAME_KEY)?.value);
  const keys = store
    .listKeys()
    .filter((key) => store.get(key) && !['setting', 'session'].includes(getKind(key)));
  const records = Object.fromEntries(keys.map((key) => [key, store.get(key)]));
  const kept = Object.fromEntries(store.listUnreadable());
  return `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, course, name, records, kept }, null, 2)}\n`;
}

/** What an import changed. `unsaved` counts the file's records that storage did not accept. */
export interface ImportCounts {
  added: number;
  replaced: number;
  versions: number;
  unreadable: number;
  unsaved: number;
}

/** Reads an exported file of any released version. `unreadable` has the key and text of each invalid record. */
export function parseExport(course: string, text: string) {
  const createRefusal = (refusal: Refusal) => refusal;
  const file = tryParseJson(text);
  if (!isObject(file) || file.format !== FORMAT || typeof file.version !== 'number')
    return createRefusal({ refused: 'notProgress' });
  if (file.course !== course)
    return createRefusal({
      refused: 'otherCourse',
      course: typeof file.course === 'string' ? file.course : '?',
    });
  if (file.version > FORMAT_VERSION) return createRefusal({ refused: 'newer' });
  if (!isObject(file.records)) return createRefusal({ refused: 'notProgress' });
  const { records, unreadable } = readEntries([
    ...Object.entries(file.records).map(([key, record]): TextEntry => [key, JSON.stringify(record)]),
    ...Object.entries(isObject(file.kept) ? file.kept : {}).map(([key, kept]): TextEntry => [
      key,
      typeof kept === 'string' ? kept : JSON.stringify(kept),
    ]),
  ]);
  return { name: normalizeLearnerName(file.name), records, unreadable };
}

/** Merges an exported file into the store. It never removes anything. */
export async function importProgress(
  store: ProgressStore,
  course: string,
  text: string,
): Promise<Refusal | ImportCounts> {
  const file = parseExport(course, text);
  if ('refused' in file) {
    if (file.refused === 'newer') store.keepUnreadable('file', text);
    return file;
  }
  store.refresh();
  await store.waitUntilIdle();
  const counts = mergeIntoStore(store, file.records);
  if (file.name && !store.get(NAME_KEY)?.value.trim()) store.save(NAME_KEY, file.name);
  const previousUnreadable = new Map(store.listUnreadable());
  for (const [key, entryText] of file.unreadable)
    if (previousUnreadable.get(key) !== entryText) store.keepUnreadable(key, entryText);
  const unreadable = store.listUnreadable().length - previousUnreadable.size;
  const unsavedKeys = await store.flush();
  const unsaved = unsavedKeys.filter((key) => file.records.has(key) || !store.get(key)).length;
  return { ...counts, unreadable, unsaved };
}
