import { posix } from 'node:path';
import { hashContent, BYTES_PER_MB } from '../fs/course-directory.ts';
import { slugify } from '../fs/names.ts';

export const MAX_ASSET_BYTES = 50 * BYTES_PER_MB;

/** Returns the published file name. It contains a content hash, so the file can be cached indefinitely. */
export function getAssetName(path: string, bytes: Uint8Array): string {
  const { name, ext } = posix.parse(path);
  return `${slugify(name)}-${hashContent(bytes).slice(0, 10)}${ext.toLowerCase().replace(/[^.\w]/g, '')}`;
}
