import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { BUILD_MANIFEST_FILE } from '../fs/directories.ts';

/** In capitals only, because `security.md` can be a lesson on security. */
const REPOSITORY_FILE_PATTERN =
  /^(CHANGELOG|CHANGES|HISTORY|SECURITY|LICEN[CS]E([-_]\w+)?|NOTICE|CONTRIBUTING|CONTRIBUTORS|AUTHORS|MAINTAINERS|CODE[-_]OF[-_]CONDUCT|SUPPORT|GOVERNANCE|AGENTS|CLAUDE)\./;
/** Hugo's `_index.md` is a directory's own page. */
const PARTIAL_FILE_PATTERN = /(^|\/)(_(?!index\.)[^/]*$|_(partials|includes|snippets|components)\/)/;

export const isLessonFile = (file: string) => /\.(mdx?|markdown)$/i.test(file);
export const isIndexFile = (file: string) => /^(_?index|readme)$/i.test(posix.parse(file).name);
export const isRepositoryFile = (file: string) => REPOSITORY_FILE_PATTERN.test(posix.basename(file));

/** Returns `lessons` if that directory exists, and otherwise '' for the course root. */
export const getLessonRoot = (directory: CourseDirectory) =>
  directory.getEntryType('lessons') === 'directory' ? 'lessons' : '';

/** Lists the Markdown files that are neither partials nor matched by `excludedGlobs`, in natural order. */
export function listLessonFiles(directory: CourseDirectory, excludedGlobs: string[]): string[] {
  const root = getLessonRoot(directory);
  // As in .gitignore, a glob without a slash matches at any depth.
  const matchesGlob = picomatch(
    excludedGlobs
      .map((glob) => glob.replaceAll('\\', '/').replace(/\/$/, '').normalize('NFC'))
      .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`)),
    { nocase: true },
  );
  const shouldSkip = (path: string) =>
    path === 'workspaces' ||
    [path, posix.relative(root, path)].some((candidate) => matchesGlob(candidate.normalize('NFC'))) ||
    directory.getEntryType(`${path}/${BUILD_MANIFEST_FILE}`) === 'file';
  return directory
    .listFilesRecursively(root, shouldSkip)
    .filter((file) => isLessonFile(file) && !PARTIAL_FILE_PATTERN.test(file));
}

/** Returns the path of each directory that contains `path`, outermost first. */
export const listDirectories = (path: string) =>
  path
    .split('/')
    .slice(0, -1)
    .map((_, index, names) => names.slice(0, index + 1).join('/'));
