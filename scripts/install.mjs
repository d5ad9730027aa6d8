// Installs the dependencies if the lock file has changed since the last install. Imports only Node built-ins.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const installedHashFile = new URL('node_modules/.installed-from', root);
const lockfileHash = createHash('sha256')
  .update(readFileSync(new URL('package-lock.json', root)))
  .digest('hex');

if (!existsSync(installedHashFile) || readFileSync(installedHashFile, 'utf8') !== lockfileHash) {
  console.error('Installing dependencies…');
  // npm's output goes to standard error, since `npm run conformance` keeps standard output for its results.
  // No package needs its install script, and one would compile a native module that we never load.
  execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund', {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(installedHashFile, lockfileHash);
}
