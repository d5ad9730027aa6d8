export type KeyValueStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** Asynchronous storage without a small quota. Operations take effect in the order in which they are called. */
export interface LargeTextStorage {
  get(id: string): Promise<string | undefined>;
  set(id: string, text: string): Promise<void>;
  delete(id: string): Promise<void>;
  clear(): Promise<void>;
}

export interface StorageBackend {
  prefix: string;
  /** Throws if the browser blocks storage. */
  getStorage(): KeyValueStorage;
  largeTexts: LargeTextStorage;
}

interface StorageObserver {
  /** The text of `key` has changed, or else the outcome of a write is known. */
  onChange(key?: string): void;
  /** `text` was the value of `key` in one tab, and another tab wrote over it without having read it. */
  onConflict(key: string, text: string): void;
}

interface Entry {
  text?: string;
  /** The item in the key-value storage when it was last read or written: a text, or the id of a large one. */
  item?: string;
  isUnsaved?: boolean;
}

export const MAX_INLINE_LENGTH = 100_000;
const LARGE_ID_PREFIX = 'large:';

const isLargeId = (item?: string): item is string => item?.startsWith(LARGE_ID_PREFIX) ?? false;

/**
 * Texts by key, cached in memory. A small text is written synchronously, so that closing the tab cannot lose it. A large
 * one goes to `largeTexts` first, and its id is then written in its stead. A text that cannot be written stays in memory.
 */
export class TextStorage {
  /** The key-value storage has thrown on a read. */
  isBlocked = false;
  readonly #entries = new Map<string, Entry>();
  readonly #pendingOperations = new Set<Promise<unknown>>();
  readonly #backend: StorageBackend;
  readonly #observer: StorageObserver;

  constructor(backend: StorageBackend, observer: StorageObserver) {
    this.#backend = backend;
    this.#observer = observer;
  }

  get isIdle() {
    return this.#pendingOperations.size === 0;
  }

  async waitUntilIdle() {
    while (!this.isIdle) await Promise.all(this.#pendingOperations);
  }

  listKeys = () => [...this.#entries.keys()].filter((key) => this.get(key) !== undefined).sort();
  listUnsavedKeys = () => [...this.#entries.keys()].filter((key) => this.#entries.get(key)?.isUnsaved);
  get = (key: string) => this.#entries.get(key)?.text;

  /** Reads `key` again. Returns whether another tab has changed it. */
  reload(key: string): boolean {
    const item = this.readItem(this.#backend.prefix + key);
    const previous = this.#entries.get(key);
    if (item === previous?.item) return false;
    // The previous text stays visible until a large one has loaded.
    const entry: Entry = { item, text: isLargeId(item) ? previous?.text : item };
    this.#entries.set(key, entry);
    if (item && previous?.isUnsaved && previous.text) this.#observer.onConflict(key, previous.text);
    if (isLargeId(item)) this.#track(this.#loadLargeText(key, entry, item));
    else this.#observer.onChange(key);
    return true;
  }

  reloadAll() {
    const { prefix } = this.#backend;
    const keys = new Set(this.#entries.keys());
    this.#read((storage) => {
      for (let index = 0; index < storage.length; index++) {
        const name = storage.key(index);
        if (name?.startsWith(prefix)) keys.add(name.slice(prefix.length));
      }
    });
    for (const key of keys) this.reload(key);
  }

  set(key: string, text: string, isMemoryOnly = false) {
    const entry: Entry = { text, item: this.#entries.get(key)?.item, isUnsaved: true };
    this.#entries.set(key, entry);
    if (isMemoryOnly) return;
    if (text.length > MAX_INLINE_LENGTH) this.#track(this.#saveLargeText(key, entry, text));
    else this.#commit(key, entry, text);
  }

  delete(key: string) {
    this.#deleteLargeText(this.#entries.get(key)?.item);
    this.#entries.delete(key);
    this.writeItem(this.#backend.prefix + key);
  }

  clear() {
    this.reloadAll();
    for (const key of this.#entries.keys()) this.delete(key);
    this.#track(this.#backend.largeTexts.clear());
  }

  /** Forgets the cached texts, including unsaved ones. */
  clearCache = () => this.#entries.clear();

  readItem = (name: string) => this.#read((storage) => storage.getItem(name)) ?? undefined;

  /** Removes the item if `item` is `undefined`. Returns false if the storage is blocked or full. */
  writeItem(name: string, item?: string): boolean {
    try {
      const storage = this.#backend.getStorage();
      if (item === undefined) storage.removeItem(name);
      else storage.setItem(name, item);
      return true;
    } catch {
      return false;
    }
  }

  #read<Result>(operation: (storage: KeyValueStorage) => Result): Result | undefined {
    try {
      return operation(this.#backend.getStorage());
    } catch {
      this.isBlocked = true;
    }
  }

  #commit(key: string, entry: Entry, item: string): boolean {
    if (!this.writeItem(this.#backend.prefix + key, item)) return false;
    this.#deleteLargeText(entry.item);
    Object.assign(entry, { item, isUnsaved: false });
    return true;
  }

  async #loadLargeText(key: string, entry: Entry, id: string) {
    const text = await this.#backend.largeTexts.get(id).catch(() => undefined);
    if (this.#entries.get(key) === entry) entry.text = text ?? id;
    else if (text && this.#entries.has(key)) this.#observer.onConflict(key, text);
    this.#observer.onChange(key);
  }

  async #saveLargeText(key: string, entry: Entry, text: string) {
    const id = `${LARGE_ID_PREFIX}${Date.now()}-${Math.random()}`;
    await this.#backend.largeTexts.set(id, text);
    this.reload(key);
    if (this.#entries.get(key) !== entry || !this.#commit(key, entry, id)) this.#deleteLargeText(id);
  }

  /** An id that could not be resolved has been kept as an unreadable text, so what it refers to is kept too. */
  #deleteLargeText(item?: string) {
    if (isLargeId(item) && !this.#entries.values().some(({ text }) => text === item))
      this.#track(this.#backend.largeTexts.delete(item));
  }

  #track(operation: Promise<void>) {
    // A failed write leaves its entry unsaved, which is how it is reported.
    const settled = operation
      .catch(() => {})
      .then(() => {
        this.#pendingOperations.delete(settled);
        this.#observer.onChange();
      });
    this.#pendingOperations.add(settled);
  }
}
