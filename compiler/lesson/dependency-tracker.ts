import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { findNameIgnoringCase } from '../fs/names.ts';

/**
 * Records each query that a compilation makes about the course. A cached lesson is valid while every query has the same
 * result.
 */
export class DependencyTracker {
  readonly dependencies: [kind: 'locate' | 'fingerprint' | 'slug', path: string, answer: string][] = [];
  readonly #directory: CourseDirectory;
  readonly #slugs: ReadonlyMap<string, string>;

  constructor(directory: CourseDirectory, slugs: ReadonlyMap<string, string>) {
    this.#directory = directory;
    this.#slugs = slugs;
  }

  /** Returns `path` with the letter case that it has on disk, or '' if it does not exist. */
  resolvePath = (path: string) => this.#recordQuery('locate', path);
  /** Records the size and modification time of a file that the lesson includes. */
  trackFile = (path: string) => this.#recordQuery('fingerprint', path);
  /** Returns the slug of the lesson at `path` or of the first lesson below it, or ''. */
  findLessonSlug = (path: string) => this.#recordQuery('slug', path);

  areDependenciesUnchanged(dependencies: DependencyTracker['dependencies']): boolean {
    return dependencies.every(([kind, path, result]) => this.#runQuery(kind, path) === result);
  }

  #recordQuery(kind: DependencyTracker['dependencies'][number][0], path: string): string {
    const result = this.#runQuery(kind, path);
    this.dependencies.push([kind, path, result]);
    return result;
  }

  #runQuery(kind: DependencyTracker['dependencies'][number][0], path: string): string {
    if (kind === 'locate') return this.#locate(path);
    if (kind === 'slug') {
      const prefix = path === '.' ? '' : `${path}/`;
      return this.#slugs.get(path) ?? [...this.#slugs].find(([file]) => file.startsWith(prefix))?.[1] ?? '';
    }
    const stats = statSync(this.#directory.toAbsolutePath(path), { throwIfNoEntry: false });
    return `${this.#directory.getEntryType(path)} ${stats?.size} ${stats?.mtimeMs} ${Boolean(this.#directory.explainIgnoredPath(path))}`;
  }

  #locate(path: string): string {
    if (path === '.') return path;
    const { dir, base } = posix.parse(path);
    const parent = dir ? this.#locate(dir) : '.';
    if (!parent) return '';
    const resolvedPath = posix.join(
      parent,
      findNameIgnoringCase(this.#directory.listEntries(parent), base) ?? base,
    );
    return this.#directory.getEntryType(resolvedPath) === 'missing' ? '' : resolvedPath;
  }
}
