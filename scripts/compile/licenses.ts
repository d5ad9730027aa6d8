import { readdirSync, readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import lockfile from '../../package-lock.json' with { type: 'json' };

const readManifest = (directory: string) => JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));

function formatLicense(directory: string) {
  const { name, version, license, licenses, author } = readManifest(directory);
  const texts = readdirSync(directory)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(directory, file), 'utf8').trim());
  const fallbackText = `By ${author?.name ?? author}. The package has no licence file.`;
  const heading = `===== ${name} ${version} (${license ?? licenses?.[0]?.type}) =====`;
  return `${heading}\n\n${texts.join('\n\n') || fallbackText}\n\n`;
}

/** Development dependencies of which no code is shipped. */
const TOOLS =
  /^(@types\/|@playwright|@axe-core|@modelcontextprotocol|fast-check|oxlint|prettier|puppeteer|typescript|vitest)/;

/** Returns the licences of the libraries that `dist/` can contain, with all their dependencies. */
export function collectLicenses(): string {
  const directories = new Set(
    Object.keys(lockfile.packages[''].devDependencies)
      .filter((name) => !TOOLS.test(name))
      .map((name) => join(PACKAGE_ROOT, 'node_modules', name)),
  );
  // A Set's iterator also visits the entries that are added meanwhile.
  for (const directory of directories)
    for (const name of Object.keys(readManifest(directory).dependencies ?? {}))
      directories.add(dirname(findPackageJSON(name, join(directory, 'package.json')) ?? directory));
  return [...directories].sort().map(formatLicense).join('');
}
