import {
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';

/**
 * Replaces the file at `path` with `content` through a temporary file, so that a failed write leaves the previous
 * content. Preserves the file's mode, follows a symbolic link, and skips the write if the content is unchanged.
 * `write-file-atomic` is not used because it ignores the short write that a full disk causes.
 */
export function writeFileAtomically(path: string, content: string | Uint8Array, { flush = false } = {}) {
  const exists = existsSync(path);
  if (exists && readFileSync(path).equals(Buffer.from(content))) return;
  const targetPath = exists ? realpathSync(path) : path;
  const temporaryPath = join(dirname(targetPath), `.${basename(targetPath)}.${process.pid}.tmp`);
  try {
    writeFileSync(temporaryPath, content, { flush });
    if (exists) chmodSync(temporaryPath, statSync(targetPath).mode);
    renameSync(temporaryPath, targetPath);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    // Node's message for a failed write does not include a path.
    if (error instanceof Error) error.message = `Cannot write ${path}, so it is unchanged: ${error.message}`;
    throw error;
  }
}
