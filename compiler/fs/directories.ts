import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../diagnostics/diagnostics.ts';

export const PACKAGE_ROOT = join(import.meta.dirname, '..', '..');

export const BUNDLED_COURSE_DIRECTORY = join(PACKAGE_ROOT, 'content');

/** Lists the files that a build wrote to an output directory. A build modifies no other file there. */
export const BUILD_MANIFEST_FILE = '.turn-by-turn.json';

export const CACHE_ROOT = join(PACKAGE_ROOT, '.next-courses');

/** Returns the directory for a course's intermediate files. It may be deleted, so it is outside the course. */
export const getCacheDirectory = (courseRoot: string) =>
  join(CACHE_ROOT, createHash('sha256').update(courseRoot).digest('hex').slice(0, 12));

/** Returns the first directory of this installation that a build writes to and this process cannot. */
export function findReadOnlyDirectory(): string | undefined {
  return [PACKAGE_ROOT, CACHE_ROOT, join(PACKAGE_ROOT, '.next')].filter(existsSync).find((directory) => {
    try {
      accessSync(directory, constants.W_OK);
      return false;
    } catch {
      return true;
    }
  });
}

/** Next writes its intermediate files inside its project directory, which is this installation. */
export function assertInstallationIsWritable() {
  const directory = findReadOnlyDirectory();
  if (directory === undefined) return;
  throw new UserError(
    `${directory} is read-only, and Next must write its intermediate files there. ` +
      'Make it writable, or install turn-by-turn in the course directory with "npm install".',
  );
}
