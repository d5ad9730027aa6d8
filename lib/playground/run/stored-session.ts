import type { RecordKey } from '../../progress/records.ts';
import type { ProgressStore } from '../../progress/store.ts';
import { LiveSession } from './session.ts';

export const SESSION_KEY: RecordKey<'session'> = 'session:_playground';

/** A streamed response is saved this often, and not at every token. */
const DRAFT_SAVE_INTERVAL_MS = 500;

/** Returns `undefined` if no session is stored. One whose events are inconsistent is kept as an unreadable entry. */
export function restoreSession(store: ProgressStore): LiveSession | undefined {
  const record = store.get(SESSION_KEY);
  if (!record) return undefined;
  try {
    const session = new LiveSession(record.value);
    session.log.getPlayback().getStep(0);
    return session;
  } catch {
    store.keepUnreadable(SESSION_KEY, JSON.stringify(record.value));
    store.delete(SESSION_KEY);
  }
}

/** Saves `session` at each change, until the returned function is called or the progress is reset. */
export function trackSession(store: ProgressStore, session: LiveSession): () => void {
  const { log } = session;
  const { resetCount } = store;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function cancelSave() {
    clearTimeout(timer);
    timer = undefined;
  }
  function saveSession() {
    cancelSave();
    if (store.resetCount === resetCount) store.save(SESSION_KEY, structuredClone(log.record));
  }
  const unsubscribe = log.subscribe((kind) => {
    if (kind === 'events') saveSession();
    else timer ??= setTimeout(saveSession, DRAFT_SAVE_INTERVAL_MS);
  });
  if (session.hasStartedRun) saveSession();
  return () => {
    cancelSave();
    unsubscribe();
  };
}
