import { mergeIntoStore, mergeRecord, type Records } from './merge.ts';
import { FORMAT_VERSION, isValidRecord, parseRecord, type ProgressRecord } from './records.ts';
import { getOriginalKey, type ProgressStore } from './store.ts';
import type { KeyValueStorage } from './text-storage.ts';
import { convertSessionItem, convertVersion1Record, parseVersion1Record } from './version-1.ts';

export type TextEntry = [key: string, text: string];

/** Reads entries of every released format as current records. `sourceKeys` maps each entry that was read to its record. */
export function readEntries(entries: TextEntry[]) {
  const version1Records = new Map(
    entries.flatMap(([key, text]) => {
      const record = parseVersion1Record(text);
      return record ? [[key, record] as const] : [];
    }),
  );
  const records = new Map<string, ProgressRecord>();
  const sourceKeys = new Map<string, string>();
  const unreadable: TextEntry[] = [];
  for (const [sourceKey, text] of entries) {
    const originalKey = getOriginalKey(sourceKey);
    const version1Record = version1Records.get(sourceKey);
    const [key, record] = (version1Record &&
      convertVersion1Record(originalKey, version1Record, version1Records)) ?? [
      originalKey,
      parseRecord(originalKey, text),
    ];
    if (!record) {
      unreadable.push([sourceKey, text]);
      continue;
    }
    records.set(key, mergeRecord(key, records.get(key), record));
    sourceKeys.set(sourceKey, key);
  }
  return { records: records as Records, sourceKeys, unreadable };
}

/**
 * Merges into `store` each of its entries that is a record of an earlier format, or that was set aside in a conflict. An
 * entry is deleted once its record has been written.
 */
export async function migrateStore(store: ProgressStore) {
  const { records, sourceKeys } = readEntries(store.listUnreadable());
  // Writing over an entry first copies it to a `kept:` key, so a failed write loses nothing.
  mergeIntoStore(store, records);
  const unsavedKeys = new Set(await store.flush());
  for (const [sourceKey, key] of new Map([...sourceKeys, ...readEntries(store.listUnreadable()).sourceKeys]))
    if (records.has(key) && !unsavedKeys.has(key) && !store.get(sourceKey)) store.delete(sourceKey);
  // The deletions may have made room.
  await store.flush();
}

/** Moves each item of `storage` for which `convertItem` returns a key and a value into `store`. */
function moveItems(
  store: ProgressStore,
  storage: KeyValueStorage,
  convertItem: (name: string, text: string) => [string, unknown] | undefined,
) {
  for (const name of Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')) {
    const [key = '', value] = convertItem(name, storage.getItem(name) ?? '') ?? [];
    const record = { format: FORMAT_VERSION, savedAt: Date.now(), value };
    if (!isValidRecord(key, record)) continue;
    mergeIntoStore(store, new Map([[key, record]]));
    if (store.isIdle && !store.hasUnsavedWork()) storage.removeItem(name);
  }
}

/** Moves in the name, the drafts and the attempts that commit f2c599c stored outside the records. */
export function migrateOtherItems(
  store: ProgressStore,
  location: {
    prefix: string;
    basePath: string;
    localStorage: KeyValueStorage;
    sessionStorage: KeyValueStorage;
  },
) {
  const nameKey = `name:${location.prefix.slice(0, -1)}`;
  moveItems(store, location.localStorage, (name, text) =>
    name === nameKey ? ['setting:name', text] : undefined,
  );
  moveItems(store, location.sessionStorage, (name, text) =>
    convertSessionItem(name, text, location.basePath),
  );
}
