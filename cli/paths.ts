import { existsSync, linkSync, lstatSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { writeFileAtomically } from '#compiler/fs/atomic-write.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { BUNDLED_COURSE_DIRECTORY, PACKAGE_ROOT } from '#compiler/fs/directories.ts';

/** In a checkout of this package, the default course is `content/`. */
const resolveCoursePath = (directoryArgument = '.') =>
  resolve(directoryArgument) === PACKAGE_ROOT ? BUNDLED_COURSE_DIRECTORY : resolve(directoryArgument);

export function openCourse(directoryArgument?: string): CourseDirectory {
  const path = resolveCoursePath(directoryArgument);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return new CourseDirectory(path);
  throw new UserError(
    `"${directoryArgument}" is not a directory. Specify a course directory, or create one with "npx --no turn-by-turn init".`,
  );
}

/** Returns `path` relative to the working directory, unless it is more than one level above it. */
export const formatDisplayPath = (path: string) =>
  relative('', path).startsWith('../../') ? path : relative('', path) || '.';

/** Unlike `existsSync`, this is true for a dangling symbolic link. */
const pathExists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Creates the file at `path` with its complete `content`, or throws. It never replaces a file. */
function createFileAtomically(path: string, content: string | Uint8Array) {
  const stagingPath = join(dirname(path), `.${basename(path)}.${process.pid}.new`);
  try {
    writeFileAtomically(stagingPath, content, { flush: true });
    try {
      linkSync(stagingPath, path);
    } catch (error) {
      if (pathExists(path)) throw error;
      // Some file systems, such as exFAT, have no hard links.
      renameSync(stagingPath, path);
    }
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/^.*so it is unchanged: /, '') : error;
    throw new UserError(`Cannot create ${formatDisplayPath(path)}, so nothing was written: ${String(cause)}`);
  } finally {
    rmSync(stagingPath, { force: true });
  }
}

/** Writes all of these files, or none if one of them exists or cannot be written. */
export function createFiles(
  root: string,
  files: (readonly [path: string, content: string | Uint8Array])[],
  hint: string,
) {
  for (const [file] of files)
    for (let parent = dirname(file); parent !== dirname(parent); parent = dirname(parent))
      if (existsSync(join(root, parent)) && !statSync(join(root, parent)).isDirectory())
        throw new UserError(
          `${formatDisplayPath(join(root, parent))} is not a directory, so nothing was written. Rename that file.`,
        );
  const existingPath = files.map(([path]) => join(root, path)).find((path) => pathExists(path));
  if (existingPath)
    throw new UserError(`${formatDisplayPath(existingPath)} exists already, so nothing was written. ${hint}`);
  const createdPaths: string[] = [];
  const createdDirectories: string[] = [];
  try {
    for (const [file, content] of files) {
      const path = join(root, file);
      const createdDirectory = mkdirSync(dirname(path), { recursive: true });
      if (createdDirectory) createdDirectories.push(createdDirectory);
      createFileAtomically(path, content);
      createdPaths.push(path);
    }
  } catch (error) {
    for (const path of createdPaths) rmSync(path);
    for (const path of createdDirectories) rmSync(path, { recursive: true, force: true });
    throw error;
  }
  for (const path of createdPaths) console.log(`created ${formatDisplayPath(path)}`);
}
