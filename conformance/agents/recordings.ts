import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject } from '#lib/json.ts';
import { parseRecords } from './redact.ts';
import type { Truth } from './scenarios.ts';

export const RECORDINGS_DIRECTORY = join(import.meta.dirname, 'fixtures');

/** Returns paths such as `codex/fix.jsonl`, relative to `directory`. */
export const listLogs = (directory: string) =>
  globSync('*/*', { cwd: directory, exclude: ['*/*.truth.json'] }).toSorted();

export const getTruthPath = (logPath: string) => logPath.replace(/\.\w+$/, '.truth.json');
export const readTruth = (logPath: string): Truth => JSON.parse(readFileSync(getTruthPath(logPath), 'utf8'));

/** Returns the path of every field, with the `type` of each object on it, such as `(event_msg).payload(token_count).info`. */
export function collectFieldPaths(logPath: string): Set<string> {
  const paths = new Set<string>();
  function visitValue(value: unknown, path: string) {
    if (Array.isArray(value)) for (const item of value) visitValue(item, `${path}[]`);
    else if (!isObject(value)) paths.add(path);
    else {
      const prefix = typeof value.type === 'string' ? `${path}(${value.type})` : path;
      // A numeric key, such as a process id, differs between runs.
      for (const [key, member] of Object.entries(value))
        visitValue(member, `${prefix}.${key.replace(/^\d+$/, '*')}`);
    }
  }
  for (const record of parseRecords(readFileSync(logPath, 'utf8'), logPath)) visitValue(record, '');
  return paths;
}
