import { readFileSync } from 'node:fs';
import type { Files } from '#machines/types/events.ts';
import {
  BYTES_PER_MB,
  HIDDEN_NAME_PATTERN,
  decodeText,
  type CourseDirectory,
} from '../../fs/course-directory.ts';
import { findNameIgnoringCase } from '../../fs/names.ts';
import {
  getFileStart,
  formatSuggestion,
  type SourceLocation,
  type DiagnosticCollector,
} from '../../diagnostics/diagnostics.ts';

/** A page inlines its run's workspace, so this also bounds the page size. */
const MAX_WORKSPACE_BYTES = 2 * BYTES_PER_MB;

/** Returns the course-relative path of the workspace `name`, with the letter case that it has on disk. */
export function getWorkspaceDirectory(directory: CourseDirectory, name: string): string {
  return `workspaces/${findNameIgnoringCase(directory.listEntries('workspaces'), name) ?? name}`;
}

/** Returns why the file at `path` in the workspace `name` is not published, or `undefined` if it is or is missing. */
export function explainExcludedFile(directory: CourseDirectory, name: string, path: string) {
  const file = `${getWorkspaceDirectory(directory, name)}/${path}`;
  if (directory.getEntryType(file) !== 'file') return undefined;
  const hiddenName = path.split('/').find((segment) => HIDDEN_NAME_PATTERN.test(segment));
  if (hiddenName !== undefined) {
    const cause = hiddenName.startsWith('.') ? 'is hidden' : `is inside ${hiddenName}`;
    return {
      message: `"${file}" ${cause}, so it is not published.`,
      hint: 'Rename it, or read it with a "bash" call, whose output is recorded.',
    };
  }
  const ignored = directory.explainIgnoredPath(file);
  if (ignored || decodeText(readFileSync(directory.toAbsolutePath(file))) !== undefined) return ignored;
  return describeEncodingProblem(file);
}

const describeEncodingProblem = (file: string) => ({
  message: `"${file}" is not UTF-8 text, so it is not published.`,
  hint: 'Save it as UTF-8.',
});

/** Binary files contain NUL bytes. Of the text encodings, only UTF-16 does, and it starts with a byte order mark. */
const isProbablyText = (bytes: Buffer) =>
  !bytes.includes(0) || /^(fffe|feff)/.test(bytes.toString('hex', 0, 2));

/** A workspace's text files. Hidden files, such as `.env`, ignored files and binary files never reach the site. */
export function readWorkspace(
  directory: CourseDirectory,
  name: string,
  location: SourceLocation,
  diagnostics: DiagnosticCollector,
): Files | undefined {
  const names = directory.listEntries('workspaces');
  const root = getWorkspaceDirectory(directory, name);
  if (!findNameIgnoringCase(names, name) || directory.getEntryType(root) !== 'directory') {
    const ignored = directory.explainIgnoredPath(root);
    if (ignored) return diagnostics.addError(location, ignored.message, ignored.hint);
    const hint = formatSuggestion(name, names, 'Create a directory with that name in workspaces/.');
    return diagnostics.addError(location, `There is no workspace "${name}" inside the course.`, hint);
  }
  const files: [string, string][] = [];
  let size = 0;
  for (const path of directory.listFilesRecursively(root)) {
    const bytes = directory.readBytes(path, MAX_WORKSPACE_BYTES, diagnostics, location);
    if (!bytes) return undefined;
    size += bytes.length;
    if (size > MAX_WORKSPACE_BYTES) {
      const message = `The workspace "${name}" is over the limit of ${MAX_WORKSPACE_BYTES / BYTES_PER_MB} MB.`;
      return diagnostics.addError(location, message, 'Keep only the files that its runs need.');
    }
    const text = decodeText(bytes);
    if (text !== undefined) files.push([path.slice(root.length + 1).normalize('NFC'), text]);
    else if (isProbablyText(bytes)) {
      const { message, hint } = describeEncodingProblem(path);
      diagnostics.addWarning(getFileStart(path), message, hint);
    }
  }
  return Object.fromEntries(files);
}
