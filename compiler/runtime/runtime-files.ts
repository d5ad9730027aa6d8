import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Language } from '#machines/types/run-script.ts';
import { GRADER_FILE_NAME, type RuntimeManifest } from '#workers/shell/protocol.ts';
import { DIST_DIRECTORY } from '../fs/directories.ts';

const PYODIDE_FILES = ['pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];

/** The files that a browser downloads to run each language. */
export const RUNTIME_FILES: Record<Language, string[]> = {
  python: ['worker.js', ...PYODIDE_FILES],
  javascript: ['worker.js', 'guest.js', 'quickjs.wasm'],
};

export const SERVED_FILES = [...Object.values(RUNTIME_FILES).flat(), GRADER_FILE_NAME];

export const getRuntimeFilePath = (name: string) =>
  PYODIDE_FILES.includes(name)
    ? createRequire(import.meta.url).resolve(`pyodide/${name}`)
    : join(DIST_DIRECTORY, 'workers', name);

/** Returns the exercise runtime's files in a content-addressed directory, and their manifest, by site path. */
export function readRuntimeFiles(): Map<string, Buffer> {
  const manifestBytes = readFileSync(getRuntimeFilePath('download.json'));
  const { directory }: RuntimeManifest = JSON.parse(manifestBytes.toString());
  return new Map([
    ...SERVED_FILES.map(
      (name) => [`python/${directory}/${name}`, readFileSync(getRuntimeFilePath(name))] as const,
    ),
    ['python/download.json', manifestBytes],
  ]);
}
