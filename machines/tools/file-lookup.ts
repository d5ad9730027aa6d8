import { WORKSPACE_DIRECTORY, type FileMap } from '../types/file-map.ts';
import { normalizePath, resolvePath } from './arguments.ts';

/** Prefixes of Node's error messages, which continue with the system call. */
export const DIRECTORY_ERROR = 'EISDIR: illegal operation on a directory, ';
export const NOT_DIRECTORY_ERROR = 'ENOTDIR: not a directory, ';

/** Returns the code with which reading `path` fails, or `undefined` if it is a file. */
export function getErrorCode(path: unknown, fileMap: FileMap) {
  if (fileMap.has(normalizePath(path))) return undefined;
  const prefix = resolvePath(path).replace(/\/?$/, '/');
  for (const key of [`${WORKSPACE_DIRECTORY}/`, '/tmp/', ...fileMap.keys()]) {
    const entryPath = key.startsWith('/') ? key : `${WORKSPACE_DIRECTORY}/${key}`;
    if (entryPath.startsWith(prefix)) return 'EISDIR';
    if (prefix.startsWith(`${entryPath}/`)) return 'ENOTDIR';
  }
  return 'ENOENT';
}
