import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIRECTORY } from '../fs/directories.ts';

/** Returns the source of a module that exports the `SearchLanguage` of `languageTag`. It may have no exports. */
export function readSearchLanguage(languageTag: string): string {
  const path = join(
    DIST_DIRECTORY,
    'workers/search-languages',
    `${new Intl.Locale(languageTag).language}.js`,
  );
  return existsSync(path) ? readFileSync(path, 'utf8') : 'export {};\n';
}
