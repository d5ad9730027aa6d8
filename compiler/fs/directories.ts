import { hash } from 'node:crypto';
import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** This module and its compiled form, in `dist/cli/`, are at the same depth. */
export const PACKAGE_ROOT = join(import.meta.dirname, '..', '..');

export const BUNDLED_COURSE_DIRECTORY = join(PACKAGE_ROOT, 'content');

/** Has what `scripts/compile` writes. */
export const DIST_DIRECTORY = join(PACKAGE_ROOT, 'dist');

/** Returns the path of a file whose text changes whenever `dist/<target>` is compiled from different source. */
export const getFingerprintPath = (target: string) => join(DIST_DIRECTORY, target, 'fingerprint.txt');

/** Lists the files that a build wrote to an output directory. A build modifies no other file there. */
export const BUILD_MANIFEST_FILE = '.turn-by-turn.json';

const CACHE_ROOT = join(PACKAGE_ROOT, '.next-courses');

/**
 * Returns the directory for a course's intermediate files, or `undefined` in a read-only installation. It may be
 * deleted, so it is outside the course.
 */
export function getCacheDirectory(courseRoot: string): string | undefined {
  try {
    accessSync(existsSync(CACHE_ROOT) ? CACHE_ROOT : PACKAGE_ROOT, constants.W_OK);
    return join(CACHE_ROOT, hash('sha256', courseRoot).slice(0, 12));
  } catch {
    return undefined;
  }
}

/** Returns the paths of the files below `directory`, relative to it, with forward slashes. */
export const listFiles = (directory: string) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
