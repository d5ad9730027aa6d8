import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIRECTORY, getFingerprintPath, PACKAGE_ROOT } from '#compiler/fs/directories.ts';

/** `machines/evals/tasks.ts` imports files of `content/workspaces`. */
const SHARED_SOURCES = [
  'lib',
  'machines',
  'content/workspaces',
  'scripts/compile',
  'package.json',
  'package-lock.json',
];

/** Each target compiles its `sources` and the shared ones into the directory of its name in `dist/`. */
const TARGETS = {
  cli: {
    sources: ['cli', 'compiler', 'workers'],
    compile: async (directory: string) => (await import('./cli.ts')).compileCli(directory),
  },
  workers: {
    sources: ['workers', 'compiler/runtime/runtime-files.ts'],
    compile: async (directory: string) => (await import('./workers.ts')).compileWorkers(directory),
  },
  app: {
    sources: [
      'app',
      'components',
      'workers/shell/protocol.ts',
      'workers/service-worker/protocol.ts',
      'next.config.mjs',
    ],
    compile: async (directory: string) => (await import('./app.ts')).compileApp(directory),
  },
};

type Target = keyof typeof TARGETS;

/** Hashes the paths, sizes and modification times of the files in `source`, which is a file or a directory. */
function hashSource(source: string): string {
  const path = join(PACKAGE_ROOT, source);
  const files = statSync(path).isFile() ? [''] : readdirSync(path, { recursive: true, encoding: 'utf8' });
  const records = files
    .filter((file) => !/\.test\.ts$|fixtures|__pycache__/.test(file))
    .map((file) => [file, statSync(join(path, file))] as const)
    .flatMap(([file, stats]) => (stats.isFile() ? [file, stats.size, stats.mtimeMs] : []));
  return hash('sha256', records.join());
}

/** Compiles each of `targets` whose source has changed since it was last compiled. */
export async function compileStaleTargets(targets = Object.keys(TARGETS) as Target[]) {
  const sourceHashes = new Map<string, string>();
  for (const target of targets) {
    const sources = [...TARGETS[target].sources, ...SHARED_SOURCES];
    const fingerprint = hash(
      'sha256',
      sources.map((source) => sourceHashes.getOrInsertComputed(source, hashSource)).join(),
    );
    const fingerprintPath = getFingerprintPath(target);
    const isCurrent = () =>
      existsSync(fingerprintPath) && readFileSync(fingerprintPath, 'utf8') === fingerprint;
    if (isCurrent()) continue;
    using _lock = await (await import('./lock.ts')).acquireLock(join(DIST_DIRECTORY, `${target}.lock`));
    if (isCurrent()) continue;
    const directory = join(DIST_DIRECTORY, target);
    rmSync(directory, { recursive: true, force: true });
    mkdirSync(directory, { recursive: true });
    await TARGETS[target].compile(directory);
    writeFileSync(fingerprintPath, fingerprint);
  }
}
