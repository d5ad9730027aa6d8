import type { IFileSystem } from 'just-bash/browser';
import { WORKSPACE_DIRECTORY, type FileMap } from '#machines/types/file-map.ts';

/** File contents by absolute path. A directory is `null`. */
export type Disk = Map<string, Uint8Array | null>;

export const TEMP_DIRECTORY = '/tmp';
const SYSTEM_PATH = /^\/(bin|dev|proc|usr)?(\/|$)/;
/** A file that is not UTF-8 is stored with each byte above 127 as a lone surrogate, at this offset. */
const SURROGATE_OFFSET = 0xdc00;

export function decodeContent(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => String.fromCharCode(byte < 128 ? byte : SURROGATE_OFFSET + byte)).join(
      '',
    );
  }
}

export const encodeContent = (text: string) =>
  text.isWellFormed()
    ? new TextEncoder().encode(text)
    : Uint8Array.from(text, (unit) => unit.charCodeAt(0) & 0xff);

export const getParentPath = (path: string) => path.slice(0, path.lastIndexOf('/'));

export function createDisk(fileMap: FileMap): Disk {
  const disk: Disk = new Map([
    [WORKSPACE_DIRECTORY, null],
    [TEMP_DIRECTORY, null],
  ]);
  for (const [key, text] of fileMap) {
    const path = key.startsWith('/') ? key : `${WORKSPACE_DIRECTORY}/${key}`;
    for (let parent = getParentPath(path); parent; parent = getParentPath(parent)) disk.set(parent, null);
    if (!path.endsWith('/')) disk.set(path, encodeContent(text));
  }
  return disk;
}

/** The inverse of `createDisk`. An empty directory becomes a key that ends in a slash. */
export function convertToFileMap(disk: Disk): FileMap {
  const impliedDirectories = new Set([
    WORKSPACE_DIRECTORY,
    TEMP_DIRECTORY,
    ...disk.keys().map(getParentPath),
  ]);
  const fileMap = new Map<string, string>();
  for (const [path, bytes] of disk) {
    const key = path.startsWith(`${WORKSPACE_DIRECTORY}/`)
      ? path.slice(WORKSPACE_DIRECTORY.length + 1)
      : path;
    if (bytes) fileMap.set(key, decodeContent(bytes));
    else if (!impliedDirectories.has(path)) fileMap.set(`${key}/`, '');
  }
  return fileMap;
}

export const measureDisk = (disk: Disk) =>
  disk.values().reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);

/** Reads the shell's files. A symbolic link to a file is read as a copy of it. */
export async function readDisk(fs: IFileSystem): Promise<Disk> {
  const disk: Disk = new Map();
  for (const path of fs.getAllPaths().filter((candidate) => !SYSTEM_PATH.test(candidate))) {
    const stat = await fs.stat(path).catch(() => undefined);
    if (stat) disk.set(path, stat.isDirectory ? null : await fs.readFileBuffer(path));
  }
  return disk;
}

/** Updates the shell's files from `before` to `after`. Entries whose content is the same object are skipped. */
export async function writeDisk(fs: IFileSystem, before: Disk, after: Disk) {
  for (const [path, bytes] of before) {
    const isReplaced = !after.has(path) || (after.get(path) === null) !== (bytes === null);
    if (isReplaced) await fs.rm(path, { recursive: true, force: true });
  }
  for (const [path, bytes] of after) {
    if (before.has(path) && before.get(path) === bytes) continue;
    if (!bytes) await fs.mkdir(path, { recursive: true });
    else {
      await fs.writeFile(path, bytes);
      // Modes do not persist between commands, so a script is always executable.
      if (decodeContent(bytes.subarray(0, 2)) === '#!') await fs.chmod(path, 0o755);
    }
  }
}
