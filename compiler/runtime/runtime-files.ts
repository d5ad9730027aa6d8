import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Language } from '#machines/types/run-script.ts';
import type { RuntimeManifest } from '#workers/shell/protocol.ts';
import type { Cache } from '../fs/cache.ts';
import { hashContent } from '../fs/course-directory.ts';
import { PACKAGE_ROOT } from '../fs/directories.ts';
import { bundleWorker } from './bundle-worker.ts';

const { resolve } = createRequire(import.meta.url);

const PYODIDE_FILES = ['pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];
const FILE_NAMES: Record<Language, string[]> = {
  python: ['worker.js', ...PYODIDE_FILES],
  javascript: ['worker.js', 'guest.js', 'quickjs.wasm'],
};

export const readQuickJsWasm = () => readFileSync(resolve('@jitl/quickjs-wasmfile-release-sync/wasm'));
export const bundleGuest = () =>
  bundleWorker('workers/shell/javascript/guest/main.ts', { format: 'iife', target: 'es2023' });

/** Returns the exercise runtime's files in a content-addressed directory, and their manifest, by site path. */
export async function createRuntimeFiles(cache: Cache): Promise<Map<string, string | Uint8Array>> {
  const pyodideDirectory = dirname(resolve('pyodide/package.json'));
  const binaries = {
    ...Object.fromEntries(PYODIDE_FILES.map((name) => [name, readFileSync(join(pyodideDirectory, name))])),
    'quickjs.wasm': readQuickJsWasm(),
  };
  // The cache's own key covers the source code and the installed versions.
  const { bundles, manifest } = await cache.getOrCompute('runtime', '', async () => {
    const bundles = {
      'guest.js': await bundleGuest(),
      'worker.js': await bundleWorker('workers/shell/main.ts', {
        format: 'esm',
        alias: { 'node:zlib': join(PACKAGE_ROOT, 'workers/shell/zlib-stub.ts') },
        external: ['node:*', 'ws'],
      }),
    };
    const files = Object.entries({ ...binaries, ...bundles });
    function measureLanguage(language: Language) {
      const languageFiles = files.filter(([name]) => FILE_NAMES[language].includes(name));
      return {
        sizes: Object.fromEntries(languageFiles.map(([name, content]) => [name, Buffer.byteLength(content)])),
        compressedBytes: languageFiles.reduce((sum, [, content]) => sum + gzipSync(content).length, 0),
      };
    }
    const manifest: RuntimeManifest = {
      directory: hashContent(files.map(([, content]) => hashContent(content)).join()).slice(0, 10),
      languages: { python: measureLanguage('python'), javascript: measureLanguage('javascript') },
    };
    return { bundles, manifest };
  });
  return new Map([
    ...Object.entries({ ...binaries, ...bundles }).map(
      ([name, content]) => [`python/${manifest.directory}/${name}`, content] as const,
    ),
    ['python/download.json', JSON.stringify(manifest)],
  ]);
}
