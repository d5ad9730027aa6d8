import { parseRecord, VERSION, type RecordKind, type ProgressRecord, type RecordValues } from './records.ts';

export type KeyValueStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** The key prefix to which an unparsable value is moved before its key is overwritten. */
export const QUARANTINE_PREFIX = 'kept:';

const stripKeptPrefix = (key: string) => key.replace(/^kept:\d+:/, '');

function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
  return hash;
}

/** One course's progress. Each record has a storage key of its own, so two tabs never overwrite each other's work. */
export class ProgressStore {
  /** A storage read or write has thrown. */
  hasStorageError = false;
  /** Incremented on every change. */
  revision = 0;
  /** Values that could not be written. They are kept in memory until the page unloads. */
  #unsaved = new Map<string, string>();
  #listeners = new Set<() => void>();
  /** Cached, because computing it parses every record and a stepper saves at each step. */
  #hasUnreadable?: boolean;
  readonly #prefix: string;
  readonly #storage: () => KeyValueStorage;

  constructor(prefix: string, storage: () => KeyValueStorage) {
    this.#prefix = prefix;
    this.#storage = storage;
  }

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Any record may have changed. */
  invalidate = () => {
    this.#hasUnreadable = undefined;
    this.#notifyListeners();
  };

  readText(key: string): string | undefined {
    return this.#unsaved.get(key) ?? this.#try((storage) => storage.getItem(this.#prefix + key)) ?? undefined;
  }

  get<K extends RecordKind>(key: string): ProgressRecord<K> | undefined {
    return parseRecord(key, this.readText(key) ?? '') as ProgressRecord<K> | undefined;
  }

  keys(): string[] {
    const stored =
      this.#try((storage) =>
        Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? ''),
      ) ?? [];
    const courseKeys = stored
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return [...new Set([...courseKeys, ...this.#unsaved.keys()])].sort();
  }

  /** Whether there is an unreadable record that the learner has not dismissed. */
  hasUnreadable() {
    if (this.#hasUnreadable !== undefined) return this.#hasUnreadable;
    const dismissed = this.#try((storage) => storage.getItem(this.#dismissedKey))?.split(',') ?? [];
    return (this.#hasUnreadable = this.#hashUnreadable().some((hash) => !dismissed.includes(hash)));
  }

  dismissUnreadable() {
    this.#try((storage) => storage.setItem(this.#dismissedKey, this.#hashUnreadable().join()));
    this.invalidate();
  }

  /** Keeps the record's alternatives, and adds `displacedWork` to them. */
  save(key: string, value: RecordValues[RecordKind], displacedWork?: string) {
    let alternatives = this.get(key)?.alternatives;
    if (displacedWork) alternatives = [...new Set(alternatives).add(displacedWork)];
    this.put(key, JSON.stringify({ v: VERSION, at: Date.now(), value, alternatives }));
    this.#notifyListeners();
  }

  put(key: string, text: string) {
    const old = this.readText(key);
    const isSafe = old === undefined || parseRecord(key, old) !== undefined || this.quarantineValue(key, old);
    if (isSafe) this.#write(key, text);
    else this.#unsaved.set(key, text);
  }

  /** Moves an unparsable value to a backup key, once. Returns false if the write fails. */
  quarantineValue(key: string, text: string): boolean {
    this.#hasUnreadable = undefined;
    const name = stripKeptPrefix(key);
    for (let copy = 1; ; copy++) {
      const quarantineKey = `${QUARANTINE_PREFIX}${copy}:${name}`;
      if ((this.readText(quarantineKey) ?? text) === text) return this.#write(quarantineKey, text);
    }
  }

  reset() {
    for (const key of this.keys()) this.#try((storage) => storage.removeItem(this.#prefix + key));
    this.#try((storage) => storage.removeItem(this.#dismissedKey));
    this.#unsaved.clear();
    this.invalidate();
  }

  /** Outside `prefix`, since it is not progress and is not exported. */
  get #dismissedKey() {
    return `dismissed:${this.#prefix}`;
  }

  #hashUnreadable(): string[] {
    return this.keys()
      .filter((key) => !this.get(key))
      .map((key) => `${hashText(stripKeptPrefix(key) + this.readText(key))}`);
  }

  #notifyListeners() {
    this.revision++;
    for (const listener of this.#listeners) listener();
  }

  #write(key: string, text: string): boolean {
    const isStored = this.#try((storage) => (storage.setItem(this.#prefix + key, text), true)) ?? false;
    if (isStored) this.#unsaved.delete(key);
    else this.#unsaved.set(key, text);
    return isStored;
  }

  #try<T>(operation: (storage: KeyValueStorage) => T): T | undefined {
    try {
      return operation(this.#storage());
    } catch {
      this.hasStorageError = true;
    }
  }
}
