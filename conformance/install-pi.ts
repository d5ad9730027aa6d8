import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { Option } from 'commander';

export const createPiOption = () =>
  new Option('--pi <version>', 'the release of Pi to check').default('1.12.0');

/** Returns the directory in which Pi's packages are installed. */
export function installPi(version: string): string {
  if (!/^[\w.-]+$/.test(version))
    throw new Error(`--pi must be a version or a tag, such as 1.12.0 or latest, but is "${version}".`);
  const directory = join(import.meta.dirname, 'recorder');
  const packages = ['agent-core', 'ai', 'coding-agent'].map(
    (name) => `@earendil-works/pi-${name}@${version}`,
  );
  execSync(`npm install --no-save --ignore-scripts --loglevel=error ${packages.join(' ')}`, {
    cwd: directory,
    stdio: 'inherit',
  });
  return directory;
}
