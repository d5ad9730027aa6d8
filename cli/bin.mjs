#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { enableCompileCache } from 'node:module';

enableCompileCache();
const mainUrl = new URL('../dist/cli/main.js', import.meta.url);
// Only a clone has the source.
if (existsSync(new URL('main.ts', import.meta.url))) {
  const { compileStaleTargets } = await import('../scripts/compile/targets.ts');
  const needsApp = ['build', 'start', 'dev'].includes(process.argv[2] ?? '');
  await compileStaleTargets(
    needsApp ? undefined : process.argv[2] === 'verify' ? ['cli', 'workers'] : ['cli'],
  );
} else if (!existsSync(mainUrl)) {
  console.error(
    'This installation of turn-by-turn has no dist/ files. npm generates them when it packs the package or ' +
      'installs it from a git URL: repeat that step without --ignore-scripts.',
  );
  process.exit(1);
}
await import(mainUrl.href);
