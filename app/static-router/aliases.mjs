import nextPackage from 'next/package.json' with { type: 'json' };

/** The minor version of Next whose internal modules this directory was written against. */
const SUPPORTED_NEXT_VERSION = '16.5';

/** Maps the specifiers by which Next imports its client-side navigation to their substitutes in this directory. */
const SUBSTITUTES = {
  './components/router-reducer/create-initial-router-state': 'initial-state.ts',
  './components/app-router-instance': 'unsupported.ts',
  './app-router-instance': 'unsupported.ts',
  './flight-data-helpers': 'unsupported.ts',
  './navigator': 'history.ts',
  './links': 'history.ts',
  './render-tree': 'initial-state.ts',
};

/**
 * Returns Turbopack's aliases for a production browser bundle. Another minor version of Next gets none, because its
 * internal modules can differ: its pages are then larger, and still correct.
 */
export function getStaticRouterAliases(nextVersion = nextPackage.version) {
  if (!nextVersion.startsWith(`${SUPPORTED_NEXT_VERSION}.`)) return {};
  return Object.fromEntries(
    Object.entries(SUBSTITUTES).map(([specifier, file]) => [
      specifier,
      { browser: `./app/static-router/${file}` },
    ]),
  );
}
