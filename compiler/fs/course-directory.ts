import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { IgnoreRules } from './ignore-rules.ts';
import { getFileStart, type SourceLocation, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';

export const BYTES_PER_MB = 1024 * 1024;

export const hashContent = (content: string | Uint8Array) =>
  createHash('sha256').update(content).digest('hex').slice(0, 20);

export const isPathWithin = (directory: string, path: string) => {
  const relativePath = relative(directory, path);
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
};

/**
 * Decodes UTF-8, removing a byte order mark and normalizing line endings. Returns `undefined` for any other content.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n');
  } catch {
    return undefined;
  }
}

export const HIDDEN_NAME_PATTERN = /^(\.|node_modules$|__pycache__$)/;
const compareNames = new Intl.Collator('en', { numeric: true }).compare;

interface Entry {
  type: 'file' | 'directory' | 'outside' | 'missing';
  realPath: string;
}

/** File access that is confined to a course's root, and that enforces ignore rules and size limits. */
export class CourseDirectory {
  readonly root: string;
  #ignoreRules?: IgnoreRules;
  #usedFiles?: Set<string>;
  #entries?: Map<string, Entry>;

  constructor(root: string) {
    this.root = realpathSync.native(root);
  }

  toAbsolutePath(file: string) {
    return join(this.root, file);
  }

  toRelativePath(path: string) {
    return relative(this.root, path).replaceAll(sep, '/');
  }

  getEntryType(file: string): Entry['type'] {
    return this.#getEntry(file).type;
  }

  #getEntry(file: string): Entry {
    const readEntry = (): Entry => {
      const path = this.toAbsolutePath(file);
      if (!isPathWithin(this.root, path)) return { type: 'outside', realPath: path };
      if (!existsSync(path)) return { type: 'missing', realPath: path };
      const realPath = realpathSync.native(path);
      if (realPath !== path && !isPathWithin(this.root, realPath)) return { type: 'outside', realPath };
      return { type: statSync(path).isDirectory() ? 'directory' : 'file', realPath };
    };
    return this.#entries?.getOrInsertComputed(file, readEntry) ?? readEntry();
  }

  /** Calls `callback`, and returns its result with the files that it read or passed to `markFileUsed`. */
  trackUsedFiles<T>(callback: () => T): { result: T; usedFiles: Set<string> } {
    const usedFiles = (this.#usedFiles = new Set<string>());
    try {
      return { result: callback(), usedFiles };
    } finally {
      this.#usedFiles = undefined;
    }
  }

  markFileUsed(file: string) {
    this.#usedFiles?.add(file);
  }

  /** Reads the `.gitignore` files again, and looks up each path only once until the result is disposed. */
  beginCompilation(): Disposable {
    this.#ignoreRules = undefined;
    this.#entries = new Map();
    return { [Symbol.dispose]: () => (this.#entries = undefined) };
  }

  /** Returns why `path` or the target of its symbolic link is ignored, or `undefined` if neither is. */
  explainIgnoredPath(path: string): { message: string; hint: string } | undefined {
    const entryType = this.getEntryType(path);
    if (entryType === 'missing' || entryType === 'outside') return undefined;
    const rules = (this.#ignoreRules ??= new IgnoreRules(this.root));
    const realPath = this.toRelativePath(this.#getEntry(path).realPath);
    const rule =
      rules.findRule(path, entryType === 'directory') ??
      (realPath === path ? undefined : rules.findRule(realPath, entryType === 'directory'));
    if (!rule) return undefined;
    return {
      message: `"${path}" is ignored by the ${rule.source ? `pattern "${rule.pattern}" in ${rule.source}` : `default pattern "${rule.pattern}"`}, so it is not published.`,
      hint: `To publish it, rename it or add a line "!${rule.pattern}" to a .gitignore file.`,
    };
  }

  /** Returns the names in `directory` in natural order, excluding hidden and ignored entries. */
  listEntries(directory: string): string[] {
    if (this.getEntryType(directory) !== 'directory') return [];
    return readdirSync(this.toAbsolutePath(directory))
      .filter(
        (name) =>
          !HIDDEN_NAME_PATTERN.test(name) &&
          !this.explainIgnoredPath(directory ? `${directory}/${name}` : name),
      )
      .sort(compareNames);
  }

  /**
   * Returns every file below `directory`. `ancestors` holds real paths, so that a symbolic link cycle is not followed.
   */
  listFilesRecursively(
    directory: string,
    shouldSkip: (path: string) => boolean = () => false,
    ancestors: string[] = [],
  ): string[] {
    if (this.getEntryType(directory) !== 'directory') return [];
    const realPath = realpathSync(this.toAbsolutePath(directory));
    if (ancestors.includes(realPath)) return [];
    return this.listEntries(directory)
      .map((name) => (directory ? `${directory}/${name}` : name))
      .filter((path) => !shouldSkip(path))
      .flatMap((path) =>
        this.getEntryType(path) === 'directory'
          ? this.listFilesRecursively(path, shouldSkip, [...ancestors, realPath])
          : [path],
      );
  }

  /** Returns the content of `file`, or reports an error at `location` and returns `undefined`. */
  readBytes(
    file: string,
    maxBytes: number,
    diagnostics: DiagnosticCollector,
    location: SourceLocation = getFileStart(file),
  ): Buffer | undefined {
    const entryType = this.getEntryType(file);
    if (entryType === 'outside') {
      return diagnostics.addError(
        location,
        `"${file}" is outside the course.`,
        'Copy it into the course directory.',
      );
    }
    if (entryType !== 'file')
      return diagnostics.addError(location, `There is no file "${file}".`, 'Check the name.');
    const ignored = this.explainIgnoredPath(file);
    if (ignored) return diagnostics.addError(location, ignored.message, ignored.hint);
    this.markFileUsed(file);
    const { size } = statSync(this.toAbsolutePath(file));
    if (size <= maxBytes) return readFileSync(this.toAbsolutePath(file));
    const message = `"${file}" is ${(size / BYTES_PER_MB).toFixed(1)} MB, and the limit is ${maxBytes / BYTES_PER_MB} MB.`;
    return diagnostics.addError(location, message, 'Split it or make it smaller.');
  }

  readText(
    file: string,
    maxBytes: number,
    diagnostics: DiagnosticCollector,
    location: SourceLocation = getFileStart(file),
  ): string | undefined {
    const bytes = this.readBytes(file, maxBytes, diagnostics, location);
    if (!bytes) return undefined;
    return (
      decodeText(bytes) ?? diagnostics.addError(location, `"${file}" is not UTF-8 text.`, 'Save it as UTF-8.')
    );
  }
}
