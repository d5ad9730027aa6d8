import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from './atomic-write.ts';
import { getFingerprintPath } from './directories.ts';
import { hashContent } from './course-directory.ts';

/** A disk cache with one entry per name, so that its size is proportional to the course. */
export class Cache {
  #sourceFingerprint = hashContent(readFileSync(getFingerprintPath('cli'), 'utf8') + process.version);
  /** Avoids reading the disk again at each save in `dev`. */
  #memoryCache = new Map<string, { key: string; value: unknown }>();
  readonly #directory?: string;

  /** Without `directory`, results are cached in memory only. */
  constructor(directory?: string) {
    this.#directory = directory;
    if (directory) mkdirSync(directory, { recursive: true });
  }

  /**
   * Returns the entry `name` if it was computed from `input` and `isValid` accepts it. Otherwise calls `compute` and
   * stores the result. `compute` receives the outdated value if this version of the compiler made it.
   */
  async getOrCompute<T>(
    name: string,
    input: unknown,
    compute: (outdatedValue?: T) => Promise<T>,
    isValid: (value: T) => boolean = () => true,
  ): Promise<T> {
    const path = this.#directory && join(this.#directory, `${hashContent(name)}.json`);
    const key = `${this.#sourceFingerprint} ${hashContent(JSON.stringify(input))}`;
    const stored =
      this.#memoryCache.get(name) ??
      (path && existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);
    const isHit = stored?.key === key && isValid(stored.value);
    const value: T = isHit
      ? stored.value
      : await compute(stored?.key.startsWith(this.#sourceFingerprint) ? stored.value : undefined);
    this.#memoryCache.set(name, { key, value });
    if (!isHit && path) writeFileAtomically(path, JSON.stringify({ key, value }));
    return value;
  }
}
