import type { FileChange, Files } from './events.ts';

/** The absolute path of the workspace, against which relative paths are resolved. */
export const WORKSPACE_DIRECTORY = '/work';

/** The absolute path that `~` expands to. */
export const HOME_DIRECTORY = '/tmp';

/**
 * File contents by path: relative inside `WORKSPACE_DIRECTORY`, absolute outside it. A key that ends in `/` is an empty
 * directory.
 */
export type FileMap = ReadonlyMap<string, string>;

export const createFileMap = (files: Files = {}) => new Map(Object.entries(files));

export function applyChanges(fileMap: Map<string, string>, changes: readonly FileChange[] = []) {
  for (const { path, after } of changes) {
    if (after === null) fileMap.delete(path);
    else fileMap.set(path, after);
  }
}

/** Returns the new content of each file that differs between `before` and `after`, or `null` if it was removed. */
export function computeChanges(before: FileMap, after: FileMap): Record<string, string | null> {
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort();
  const changedPaths = paths.filter((path) => before.get(path) !== after.get(path));
  return Object.fromEntries(changedPaths.map((path) => [path, after.get(path) ?? null]));
}

/** False for a path outside the workspace, which is absolute, and for an empty directory, which ends in a slash. */
export const isWorkspaceFile = (path: string) => !/^\/|\/$/.test(path);

/** Splits `text` into lines. A final newline does not start another line. */
export const splitLines = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
