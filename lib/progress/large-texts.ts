import { clear, createStore, del, get, set } from 'idb-keyval';
import type { LargeTextStorage } from './text-storage.ts';

/** Each course has a database of its own, named by its key prefix. */
export function openLargeTexts(databaseName: string): LargeTextStorage {
  const database = createStore(databaseName, 'texts');
  return {
    get: (id) => get(id, database),
    set: (id, text) => set(id, text, database),
    delete: (id) => del(id, database),
    clear: () => clear(database),
  };
}
