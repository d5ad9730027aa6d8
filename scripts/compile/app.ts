import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';

/** Writes Next's server build, the files of Next that it loads, and the browser's scripts to `outputDirectory`. */
export function compileApp(outputDirectory: string) {
  console.error('Compiling the app');
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['node_modules/next/dist/bin/next', 'build'],
    {
      cwd: PACKAGE_ROOT,
      env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
    },
  );
  if (status !== 0) throw new Error(`Next could not compile the app:\n${stdout}${stderr}`);
  cpSync(join(PACKAGE_ROOT, '.next/standalone'), outputDirectory, { recursive: true });
  cpSync(join(PACKAGE_ROOT, '.next/static'), join(outputDirectory, 'static'), { recursive: true });
  // These two have the path of this checkout, which rendering does not need.
  rmSync(join(outputDirectory, 'server.js'));
  const configPath = join(outputDirectory, '.next/required-server-files.json');
  writeFileSync(
    configPath,
    readFileSync(configPath, 'utf8').replaceAll(JSON.stringify(PACKAGE_ROOT).slice(1, -1), '.'),
  );
}
