// Brings dist/ up to date, for a package or for the tests.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIRECTORY, PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { collectLicenses } from './licenses.ts';
import { compileStaleTargets } from './targets.ts';

// "npm pack" may be the first command that is run in a clone.
if (!existsSync(join(PACKAGE_ROOT, 'node_modules/next'))) await import('../install.mjs');
await compileStaleTargets();
writeFileSync(join(DIST_DIRECTORY, 'LICENSES.txt'), collectLicenses());
