import type { LogEntry } from '../entry.ts';

const serializeEntry = ({ line, id, ...fields }: LogEntry) => JSON.stringify(fields);

const getStartKey = ({ kind, writtenAtMs, createdAtMs }: LogEntry) => `${kind} ${writtenAtMs} ${createdAtMs}`;

/**
 * Collects entries, omitting the copies in a log that was appended to itself. A copy is recognised by its id, or else
 * by repeating, in order, the entries that followed an earlier header.
 */
export class DistinctEntryList {
  readonly entries: LogEntry[] = [];
  readonly #entryById = new Map<string, LogEntry>();
  /** The index of the first entry after each header. */
  readonly #startIndexByKey = new Map<string, number>();
  /** The `writtenAtMs` of those entries, which is cheaper to look up than a key. */
  readonly #startTimesMs = new Set<number | undefined>();
  #isAfterHeader = true;
  /** The index of the entry that the next one equals, if a copy is in progress. */
  #originalIndex?: number;

  markHeader() {
    this.#isAfterHeader = true;
    this.#originalIndex = undefined;
  }

  /** `fallbackId` is assigned if `entry` has no id. */
  addEntry(entry: LogEntry, fallbackId: string) {
    const isAfterHeader = this.#isAfterHeader;
    this.#isAfterHeader = false;
    if (this.#matchCopy(entry, isAfterHeader)) return;
    if (isAfterHeader) {
      this.#startIndexByKey.set(getStartKey(entry), this.entries.length);
      this.#startTimesMs.add(entry.writtenAtMs);
    }
    if (entry.id === undefined) entry.id = fallbackId;
    else if (!this.#entryById.has(entry.id)) this.#entryById.set(entry.id, entry);
    this.entries.push(entry);
  }

  #matchCopy(entry: LogEntry, isAfterHeader: boolean): boolean {
    // If the first copy lacks a final newline, the second header is on a damaged line. A timestamp replaces it.
    const mayStartCopy =
      (isAfterHeader || entry.writtenAtMs !== undefined) && this.#startTimesMs.has(entry.writtenAtMs);
    const index =
      this.#originalIndex ?? (mayStartCopy ? this.#startIndexByKey.get(getStartKey(entry)) : undefined);
    const original = entry.id === undefined ? this.entries[index ?? -1] : this.#entryById.get(entry.id);
    const isCopy = original !== undefined && serializeEntry(original) === serializeEntry(entry);
    this.#originalIndex = isCopy && index !== undefined ? index + 1 : undefined;
    return isCopy;
  }
}
