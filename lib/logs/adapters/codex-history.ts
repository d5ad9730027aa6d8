import { asNonNegativeNumber, asObject, extractText, type Json } from '../entry.ts';

const UUID_V7_PATTERN = /^[\da-f]{8}-[\da-f]{4}-7/;
/** A fork writes its copy of the parent's records at once, with new timestamps that are closer than this. */
const MAX_COPY_INTERVAL_MS = 1000;

/** Identifies the records that are not a session's own: its parent's history, or a second copy of the log. */
export class CodexHistoryFilter {
  #session?: { id: string; timeMs: number; isFork: boolean; startOrdinal?: number };
  #isInParentHistory = false;
  #latestTimeMs = 0;
  #copiedUntilMs = -1;

  classifyRecord(record: Json, timeMs = 0): 'own' | 'inherited' | 'duplicate' {
    const payload = asObject(record.payload);
    const [session, intervalMs] = [this.#session, timeMs - this.#latestTimeMs];
    const id = record.type === 'session_meta' ? extractText(payload.id) : undefined;
    if (session && id === session.id && timeMs === session.timeMs) this.#copiedUntilMs = this.#latestTimeMs;
    this.#latestTimeMs = Math.max(this.#latestTimeMs, timeMs);
    if (timeMs <= this.#copiedUntilMs) return 'duplicate';
    if (!session) {
      const startOrdinal = asNonNegativeNumber(payload.subagent_history_start_ordinal);
      if (id !== undefined)
        this.#session = { id, timeMs, startOrdinal, isFork: Boolean(payload.forked_from_id) };
      return 'own';
    }
    if (session.startOrdinal !== undefined && typeof record.ordinal === 'number')
      return record.ordinal < session.startOrdinal ? 'inherited' : 'own';
    if (id !== undefined && id !== session.id && session.isFork) this.#isInParentHistory = true;
    else if (this.#isInParentHistory) {
      // Version 7 UUIDs sort by creation time, so a turn with a greater id began after the fork.
      const turnId = extractText(payload.turn_id);
      const isLaterTurn =
        UUID_V7_PATTERN.test(turnId) && UUID_V7_PATTERN.test(session.id) && turnId > session.id;
      if (isLaterTurn || intervalMs > MAX_COPY_INTERVAL_MS) this.#isInParentHistory = false;
    }
    return this.#isInParentHistory ? 'inherited' : 'own';
  }
}
