import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, version } from 'esbuild';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import manifest from '../../package.json' with { type: 'json' };

/**
 * esbuild's package has an install script, so we depend on its binaries instead and ship its JavaScript API, which
 * refuses to be bundled.
 */
function copyEsbuildApi(outputDirectory: string) {
  for (const [name, binaryVersion] of Object.entries(manifest.optionalDependencies))
    if (binaryVersion !== version)
      throw new Error(
        `package.json: set ${name} to ${version}, the version of esbuild, not ${binaryVersion}.`,
      );
  const packageDirectory = join(outputDirectory, 'node_modules/esbuild');
  cpSync(join(PACKAGE_ROOT, 'node_modules/esbuild/lib/main.js'), join(packageDirectory, 'lib/main.js'));
  writeFileSync(join(packageDirectory, 'package.json'), '{ "main": "lib/main.js" }\n');
}

/** Bundles the command line and its worker threads. Every dynamic import becomes a chunk, so a command loads only its own code. */
export async function compileCli(outputDirectory: string) {
  copyEsbuildApi(outputDirectory);
  await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: [
      'cli/main.ts',
      'compiler/site/render-worker.ts',
      'compiler/runtime/learner-runtime-worker.ts',
    ],
    entryNames: '[name]',
    outdir: outputDirectory,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: ['esbuild', 'next', ...Object.keys(manifest.dependencies)],
    // Bundled CommonJS modules call `require`. mdx-bundler warns unless `__dirname` has its name.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    define: { __dirname: '"mdx-bundler"' },
    logLevel: 'error',
  });
}
