import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type BuildOptions } from 'esbuild';
import { hashContent } from '#compiler/fs/course-directory.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { getRuntimeFilePath, RUNTIME_FILES, SERVED_FILES } from '#compiler/runtime/runtime-files.ts';
import { GRADER_FILE_NAME, type RuntimeManifest } from '#workers/shell/protocol.ts';
import { compileSearchLanguages } from './search-languages.ts';

function measureFiles(names: string[]) {
  const files = names.map((name) => [name, readFileSync(getRuntimeFilePath(name))] as const);
  return {
    sizes: Object.fromEntries(files.map(([name, content]) => [name, content.length])),
    compressedBytes: files.reduce((sum, [, content]) => sum + gzipSync(content).length, 0),
  };
}

/** Writes the service worker, a SCORM package's scripts, the grader for downloaded projects, search's languages, and the exercise runtime with its manifest. */
export async function compileWorkers(outputDirectory: string) {
  const bundleWorker = (entry: string, name: string, options: BuildOptions) =>
    build({
      absWorkingDir: PACKAGE_ROOT,
      entryPoints: [entry],
      outfile: join(outputDirectory, name),
      bundle: true,
      minify: true,
      logLevel: 'error',
      ...options,
    });
  await Promise.all([
    compileSearchLanguages(join(outputDirectory, 'search-languages')),
    bundleWorker('workers/service-worker/main.ts', 'sw.js', {
      define: { 'process.env.NODE_ENV': '"production"' },
    }),
    ...['launch-page', 'page-loader'].map((name) =>
      bundleWorker(`lib/scorm/${name}.ts`, `scorm-${name}.js`, {}),
    ),
    bundleWorker('workers/shell/javascript/guest/main.ts', 'guest.js', { target: 'es2023' }),
    bundleWorker('lib/loop-project/scenario-tests/grader-bundle.ts', GRADER_FILE_NAME, {
      target: 'es2023',
      minify: false,
    }),
    bundleWorker('workers/shell/main.ts', 'worker.js', {
      format: 'esm',
      alias: { 'node:zlib': './workers/shell/zlib-stub.ts' },
      external: ['node:*', 'ws'],
    }),
  ]);
  cpSync(
    createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm'),
    join(outputDirectory, 'quickjs.wasm'),
  );
  const hashes = SERVED_FILES.map((name) => hashContent(readFileSync(getRuntimeFilePath(name))));
  const manifest: RuntimeManifest = {
    directory: hashContent(hashes.join()).slice(0, 10),
    languages: {
      python: measureFiles(RUNTIME_FILES.python),
      javascript: measureFiles(RUNTIME_FILES.javascript),
    },
  };
  writeFileSync(join(outputDirectory, 'download.json'), JSON.stringify(manifest));
}
