import {
  FORMAT_VERSION,
  getLearnerInput,
  isAchieved,
  isPending,
  parseRecord,
  type DisplacementReason,
  type ProgressRecord,
  type RecordKey,
  type RecordKind,
  type RecordValues,
} from './records.ts';
import { TextStorage, type StorageBackend } from './text-storage.ts';

/** Returns the key from which an unreadable text was moved to `key`, or `key` itself. */
export const getOriginalKey = (key: string) => key.replace(/^kept:\d+:/, '');

function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
  return hash;
}

/** Returns the versions of `record`, with its own value among them if that holds work. */
function displaceValue(key: string, record: ProgressRecord, reason: DisplacementReason) {
  const { savedAt, value, versions = [] } = record;
  const learnerInput = getLearnerInput(key, record);
  if (!learnerInput) return record.versions;
  const otherVersions = versions.filter(
    (version) =>
      getLearnerInput(key, version) !== learnerInput || (isAchieved(version) && !isAchieved(record)),
  );
  return [...otherVersions, { savedAt, value, reason }];
}

/** All of a learner's work in one course. Each record has a storage key and subscribers of its own. */
export class ProgressStore {
  /** Incremented on every change. */
  revision = 0;
  /** Incremented when any tab resets the progress. Work that began before then must not be saved. */
  resetCount = 0;
  /** The time of the latest reset as it is stored, or `undefined` before the first refresh. */
  #resetTime?: string;
  readonly #storage: TextStorage;
  readonly #prefix: string;
  readonly #parsedTexts = new Map<string, { text?: string; record?: ProgressRecord }>();
  readonly #listeners = new Set<{ key?: string; listener: () => void }>();

  constructor(backend: StorageBackend) {
    this.#prefix = backend.prefix;
    this.#storage = new TextStorage(backend, {
      onChange: (key) => this.#notifyListeners(key),
      onConflict: (key, text) => this.keepUnreadable(key, text),
    });
  }

  /** Calls `listener` when the record at `key` changes or, without a key, when anything does. */
  subscribe = (listener: () => void, key?: string) => {
    const subscription = { key, listener };
    this.#listeners.add(subscription);
    return () => void this.#listeners.delete(subscription);
  };

  /** Reads what other tabs have written. Large records arrive later; see `isIdle`. */
  refresh() {
    const resetTime = this.#storage.readItem(`reset:${this.#prefix}`) ?? '';
    const wasReset = resetTime !== (this.#resetTime ?? resetTime);
    this.#resetTime = resetTime;
    if (wasReset) {
      this.resetCount++;
      this.#storage.clearCache();
    }
    this.#storage.reloadAll();
    if (wasReset) this.notifyAllListeners();
  }

  /** False while a large record is being read or written. */
  get isIdle() {
    return this.#storage.isIdle;
  }

  waitUntilIdle = () => this.#storage.waitUntilIdle();
  listKeys = () => this.#storage.listKeys();

  /** Returns the same object until the record changes. */
  get<Kind extends RecordKind>(key: RecordKey<Kind>): ProgressRecord<Kind> | undefined;
  get(key: string): ProgressRecord | undefined;
  get(key: string) {
    const text = this.#storage.get(key);
    if (this.#parsedTexts.get(key)?.text !== text)
      this.#parsedTexts.set(key, { text, record: parseRecord(key, text ?? '') });
    return this.#parsedTexts.get(key)?.record;
  }

  /** Like `get`, but includes a write from another tab whose event has not arrived. Use it before computing a value. */
  getLatest<Kind extends RecordKind>(key: RecordKey<Kind>) {
    this.#storage.reload(key);
    return this.get(key);
  }

  /**
   * The work in the previous value is kept as a version if `reason` is given, if this tab had not seen it, or if it had
   * been judged correct.
   */
  save<Kind extends RecordKind>(
    key: RecordKey<Kind>,
    value: RecordValues[Kind],
    reason?: DisplacementReason,
  ) {
    const isStale = this.#storage.reload(key);
    const previous = this.get(key);
    const wasAchieved = previous && isAchieved(previous) && !isPending(previous);
    reason ??= isStale ? 'replace' : wasAchieved ? 'edit' : undefined;
    const versions = previous && reason ? displaceValue(key, previous, reason) : previous?.versions;
    this.put(key, { format: FORMAT_VERSION, savedAt: Date.now(), value, versions });
  }

  /** Writes `record` as it is. An unreadable text at `key` is kept under another key. */
  put(key: string, record: ProgressRecord) {
    const previousText = this.#storage.get(key);
    if (previousText !== undefined && !this.get(key)) this.keepUnreadable(key, previousText);
    const hasUnsavedCopy = this.#storage
      .listUnsavedKeys()
      .some((unsavedKey) => unsavedKey !== key && getOriginalKey(unsavedKey) === key);
    const text = JSON.stringify(record);
    this.#parsedTexts.set(key, { text, record });
    this.#storage.set(key, text, hasUnsavedCopy);
    this.#notifyListeners(key);
  }

  delete(key: string) {
    this.#storage.delete(key);
    this.#notifyListeners(key);
  }

  reset() {
    this.#storage.clear();
    this.#storage.writeItem(`dismissed:${this.#prefix}`);
    this.#storage.writeItem(`reset:${this.#prefix}`, `${Date.now()}`);
    this.#resetTime = this.#storage.readItem(`reset:${this.#prefix}`);
    this.resetCount++;
    this.notifyAllListeners();
  }

  /** Whether leaving the page would lose text, code or turns: a write has failed or has not finished. */
  hasWorkAtRisk = () =>
    this.#storage.listUnsavedKeys().some((key) => {
      const record = this.get(key);
      return record && getLearnerInput(key, record);
    });

  /** Whether storage is blocked, or a write has failed and its record exists only in this page. */
  hasUnsavedWork = () =>
    this.#storage.isBlocked || (this.isIdle && this.#storage.listUnsavedKeys().length > 0);

  /** Retries the writes that failed, and resolves to the keys that are still unsaved. */
  async flush(): Promise<string[]> {
    await this.waitUntilIdle();
    const keys = this.#storage.listUnsavedKeys();
    for (const key of keys) if (!this.get(key)) this.#storage.set(key, this.#storage.get(key) ?? '');
    for (const key of keys) {
      const record = this.get(key);
      if (record) this.put(key, record);
    }
    await this.waitUntilIdle();
    return this.#storage.listUnsavedKeys();
  }

  /** Returns the key and text of each entry that is not a record of the current format. */
  listUnreadable = () =>
    this.listKeys()
      .filter((key) => !this.get(key))
      .map((key): [key: string, text: string] => [key, this.#storage.get(key) ?? '']);

  /** Stores `text` under the first free `kept:<n>:` key for `key`, unless one of them has it. */
  keepUnreadable(key: string, text: string) {
    let [copyNumber, keptKey] = [0, ''];
    do keptKey = `kept:${++copyNumber}:${getOriginalKey(key)}`;
    while ((this.#storage.get(keptKey) ?? text) !== text);
    this.#storage.set(keptKey, text);
    this.#notifyListeners(keptKey);
  }

  /** Whether there is an unreadable entry that the learner has not dismissed. */
  hasUnreadable = () =>
    this.#hashUnreadable().some(
      (hash) => !this.#storage.readItem(`dismissed:${this.#prefix}`)?.split(',').includes(hash),
    );

  dismissUnreadable() {
    this.#storage.writeItem(`dismissed:${this.#prefix}`, this.#hashUnreadable().join());
    this.#notifyListeners();
  }

  #hashUnreadable = () =>
    this.listUnreadable().map(([key, text]) => `${hashText(getOriginalKey(key) + text)}`);

  protected notifyAllListeners() {
    this.revision++;
    for (const { listener } of this.#listeners) listener();
  }

  #notifyListeners(changedKey?: string) {
    this.revision++;
    for (const { key, listener } of this.#listeners) if (!key || key === changedKey) listener();
  }
}
