import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';

const RETRY_INTERVAL_MS = 100;
const SQLITE_BUSY = 5;

/**
 * Acquires an exclusive lock on the file at `path`. The lock is an
 * SQLite transaction because the operating system releases it when its process is killed, unlike a lock directory.
 */
export async function acquireLock(path: string): Promise<Disposable> {
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  for (;;) {
    try {
      database.exec('BEGIN IMMEDIATE');
      return database;
    } catch (error) {
      if (!(error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY)) throw error;
      await setTimeout(RETRY_INTERVAL_MS);
    }
  }
}
